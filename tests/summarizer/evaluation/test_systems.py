import json
from dataclasses import replace

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from summarizer import InputError, Text, evaluate, format_results, train, write_corpus
from tests.samples import voted_texts

TEXTS = voted_texts(8)
LUHN = {text.id: train([], "luhn").score(text).tolist() for text in TEXTS}


class Plain:
    """The method bse, as an outside system."""

    model = None

    def fit(self, texts):
        assert self.model is None
        self.model = train(texts, "bse")

    def score(self, text):
        return self.model.score(text)


class Factory:
    def fit(self, texts):
        return train(texts, "bse")


@pytest.mark.parametrize("size", [{}, {"words": [20, 40]}])
def test_a_copy_of_a_method_gets_exactly_its_row(size):
    copies = {"mapping": LUHN, "function": lambda t: LUHN[t.id], "model": train([], "luhn")}
    copies["negative"] = {key: np.array(scores) - 1024 for key, scores in LUHN.items()}
    systems = copies | {"fit": Plain(), "factory": Factory()}
    texts = [replace(text, system_scores={"stored": LUHN[text.id]}) for text in TEXTS]
    (genre,) = evaluate(
        texts, methods=["luhn", "bse"], systems=systems, folds=3, train_texts=[2], **size
    ).genres
    for rows in genre.measures.values():
        assert all(rows[name] == rows["luhn"] for name in [*copies, "stored"])
        assert rows["fit"] == rows["factory"] == rows["bse"]
    assert genre.curves["texts"]["fit"] == genre.curves["texts"]["bse"]


def test_a_system_sees_nothing_that_judges_it_and_changes_no_other_row():
    seen = []

    def spy(text):
        seen.append(replace(text, paragraphs=[*text.paragraphs]))
        scores = np.arange(len(text))
        text.paragraphs.clear()
        return scores

    told = {"abstract": "A river.", "reference": [1], "reference_notes": {"1": "Key"}}
    told |= {"excluded_ballots": {"x": [0]}, "annotator_attributes": {"v0": {"group": "A"}}}
    texts = [replace(t, system_scores={"other": LUHN[t.id]}, **told) for t in TEXTS]
    (genre,) = evaluate(texts, methods=["bse"], systems={"spy": spy}).genres
    assert seen == [Text(id=t.id, language="en", paragraphs=t.paragraphs) for t in TEXTS]
    (alone,) = evaluate(TEXTS, methods=["bse"]).genres
    assert genre.agreement == alone.agreement
    for measure in ("precision", "relative utility"):
        assert alone.measures[measure].items() <= genre.measures[measure].items()


@pytest.mark.parametrize(
    ("systems", "message"),
    [
        ({"mine": {k: v for k, v in LUHN.items() if k != "t3"}}, 'mine has no scores .* "t3"'),
        ({"mine": LUHN | {"t2": [1, 2]}}, r'mine must score each sentence of "t2": \d+, not 2'),
        ({"mine": lambda text: [float("nan")] * len(text)}, '"t0" a list of finite'),
        ({"mine": lambda text: None}, "a list of finite"),
        ({"mine": [1, 2]}, "It is a list"),
        ({"human": LUHN}, "built-in row"),
        ({"crowd": LUHN}, "built-in row"),
        ({" ": LUHN}, "a name"),
        ([LUHN], "give each its name"),
    ],
)
def test_a_wrong_system_is_refused_by_name(systems, message):
    with pytest.raises(InputError, match=message):
        evaluate(TEXTS, methods=["lead"], systems=systems)


def test_a_system_learns_from_ballots_and_not_from_references_or_other_systems():
    trained = []

    class Spy(Plain):
        def fit(self, texts):
            trained.extend(texts)
            super().fit(texts)

    told = {"reference": [1], "reference_notes": {"1": "Key"}}
    texts = [replace(text, system_scores={"other": LUHN[text.id]}, **told) for text in TEXTS]
    evaluate(texts, methods=["lead"], systems={"spy": Spy()}, folds=2)
    assert sorted(trained, key=lambda text: text.id) == TEXTS


def test_scores_by_id_need_distinct_ids():
    with pytest.raises(InputError, match='share an id: "t0"'):
        evaluate([*TEXTS, TEXTS[0]], methods=["lead"], systems={"mine": LUHN})


def test_a_reference_on_some_texts_is_measured_and_paired_on_those():
    texts = [replace(text, reference=[2] * (n < 3)) for n, text in enumerate(TEXTS)]
    texts += voted_texts(2, seed=1, genre="other")
    genre, other, both = evaluate(texts, methods=["lead"], counts=[1]).genres
    assert "reference" not in other.measures["precision"]
    for own, total in [(genre, 8), (both, 10)]:
        row = own.measures["precision"]["reference"]
        assert (row.mean.value, row.texts) == (1, [1] * 3 + [None] * (total - 3))
        assert [(c.method, c.texts) for c in own.comparisons["precision"]] == [("reference", 3)]
        assert f"reference covers 3 of the {total} texts" in own.notes[0]


def test_each_genre_is_tested_by_a_model_of_each_other():
    early = voted_texts(8, favourite=1, genre="early")
    late = voted_texts(8, favourite=7, seed=1, genre="late")
    options = {"methods": ["bse"], "counts": [1], "folds": 2, "transfer": True}
    results = evaluate([*early, *late], systems={"fit": Plain()}, **options)
    rows = results.genres[1].transfer["precision"]
    assert rows["bse"] == rows["fit"]
    assert (
        rows["bse"]["early"].mean.value
        < 0.2
        < results.genres[1].measures["precision"]["bse"].mean.value
    )
    table = format_results(results, tables=["transfer"])
    assert all(name in table for name in ("bse, early", "bse, late", "fit, late", "lead"))


def test_a_text_that_is_in_both_corpora_is_not_trained_on():
    trained = []

    class Spy(Plain):
        def fit(self, texts):
            trained.append({(text.genre, text.id) for text in texts})
            super().fit(texts)

    first = [replace(text, genre="a") for text in TEXTS[:5]]
    second = [replace(text, genre="b") for text in TEXTS[3:]]
    evaluate([*first, *second], methods=["lead"], systems={"spy": Spy()}, transfer=True)
    assert {("a", "t0"), ("a", "t1"), ("a", "t2")} in trained


def test_the_command_reads_systems_and_compares_corpora(tmp_path, capsys):
    others = voted_texts(6, seed=1)
    write_corpus(TEXTS, first := tmp_path / "first.jsonl")
    write_corpus(others, second := tmp_path / "second.jsonl")
    rows = (f"{t.id},{at},{-at},0" for t in [*TEXTS, *others] for at in range(len(t)))
    (file := tmp_path / "scores.csv").write_text("\n".join(["id,position,early,flat", *rows]))
    command = ["evaluate", "--corpus", first, "--transfer", second, "--system", f"mine={file}"]
    command += "--methods kupiec --folds 2 --characters 150 --json".split()
    with pytest.raises(CommandError, match="--score-column"):
        call_command(*command)
    call_command(*command, "--score-column", "mine=early")
    genre = json.loads(capsys.readouterr().out)["genres"][1]
    assert genre["measures"]["precision"]["mine"] == genre["measures"]["precision"]["lead"]
    assert (genre["genre"], *genre["transfer"]["precision"]["kupiec"]) == ("second", "first")
