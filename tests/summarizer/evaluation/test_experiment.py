from dataclasses import replace

import numpy as np
import pytest

from summarizer import evaluate
from summarizer.corpus.text import SIMULATED
from summarizer.evaluation import folds
from summarizer.evaluation.folds import Budget, hold_out, make_folds
from summarizer.evaluation.settings import Settings
from summarizer.methods import METHODS
from tests.samples import make_text, voted_texts

TEXTS = voted_texts(10)
ENTRIES = Settings(draws=50, lambdas=[5, "auto"]).entries(METHODS)


def means(results, measure="precision"):
    return {label: row.mean.value for label, row in results.genres[-1].measures[measure].items()}


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.label)
def test_changing_a_held_out_folds_ballots_changes_none_of_its_scores(entry):
    other = {f"w{n}": [9, 11] for n in range(9)}
    changed = [text if n % 2 else replace(text, ballots=other) for n, text in enumerate(TEXTS)]
    before, after = (hold_out(t, make_folds(t, 2), entry).scores for t in (TEXTS, changed))
    assert np.array_equal(np.concatenate(before[::2]), np.concatenate(after[::2]))
    assert np.array_equal(before[1], after[1]) == (entry.method in ("lead", "luhn"))


def test_folds_by_text_by_number_or_by_field():
    texts = [make_text(extra={"journal": name}) for name in "abab"]
    assert make_folds(texts, "loo") == [[0], [1], [2], [3]]
    assert make_folds(texts, 3) == [[0, 3], [1], [2]]
    assert make_folds(texts, "journal") == [[0, 2], [1, 3]]
    with pytest.raises(ValueError, match='no field "year"'):
        make_folds(texts, "year")


def test_the_baselines_and_counts_of_a_small_corpus():
    judged = [make_text(10, seed=n, ballots={"a": [1, 5], f"b{n}": [1]}) for n in range(2)]
    results = evaluate(
        [*judged, make_text(4, ballots={"a": [0]}), make_text()], methods=["lead"], rates=[0.1, 0.4]
    )
    assert means(results) == {
        "lead": (0 + 1 / 4) / 2,
        "random": pytest.approx(0.2),
        "ceiling": (1 + 2 / 4) / 2,
    }
    counts = results.genres[0].counts
    assert (counts.texts, counts.left_out, counts.positives, counts.voters) == (2, 2, 4, 3)


def test_a_real_gain_is_marked_and_a_single_leaf_is_reported():
    flat = [
        make_text(seed=n, genre="flat", ballots={f"v{v}": [v] for v in range(7)}) for n in range(3)
    ]
    real, blank, _ = evaluate([*TEXTS, *flat], methods=["bse"], rates=[0.05]).genres
    assert real.measures["precision"]["bse"].versus_lead.low > 0.5
    assert "bse ranked nothing in 3 of 3 folds" in blank.notes[0]


def test_a_fixed_threshold_labels_both_training_and_judging():
    ballots = {"a": [0, 1], "b": [0], "c": [0]}  # by default, 2 votes of 3 make a positive
    texts = [make_text(10, seed=n, ballots=ballots) for n in range(6)]
    options = {"methods": ["bse"], "counts": [2]}
    assert means(evaluate(texts, **options))["bse"] == 0.5
    assert means(evaluate(texts, min_votes=1, **options))["bse"] == 1


def test_the_seed_reaches_the_methods():
    texts = voted_texts(6, voters=2)
    found = [means(evaluate(texts, methods=["mc"], draws=3, seed=n))["mc"] for n in (0, 0, 1)]
    assert found[0] == found[1] != found[2]


def test_simulated_ballots_and_repeated_texts_are_reported():
    def notes(texts):
        return evaluate(texts, methods=["lead"]).genres[0].notes

    assert notes(TEXTS) == []
    assert "simulated" in notes([replace(t, extra={SIMULATED: ["v0"]}) for t in TEXTS])[0]
    assert "2 of the texts repeat" in notes([*TEXTS, *TEXTS[:2]])[0]


def test_abstracts_alone_judge_the_methods_that_need_no_votes():
    texts = [replace(t, ballots={}, abstract=t.sentences[0]) for t in TEXTS]
    results = evaluate(texts, counts=[1], folds=2)
    assert list(means(results, "ROUGE-2")) == ["lead", "luhn", "kupiec"]
    assert means(results, "reproduced")["lead"] == means(results, "ROUGE-2")["lead"] == 1
    with pytest.raises(ValueError, match="no ballots: mc"):
        evaluate(texts, methods=["mc"])


def test_a_learning_curve_limits_what_training_sees(monkeypatch):
    seen, train = [], folds.train
    monkeypatch.setattr(folds, "train", lambda t, *a, **k: seen.append(t) or train(t, *a, **k))
    for budget in (Budget(texts=2), Budget(texts=4), Budget(ballots=3)):
        hold_out(TEXTS, [[0]], ENTRIES[0], budget)
    assert [len(texts) for texts in seen] == [2, 4, 9]
    assert all(text in seen[1] for text in seen[0])
    assert {len(text.ballots) for text in seen[2]} == {3}


def test_a_curve_rises_to_the_whole_corpus_result():
    (genre,) = evaluate(
        TEXTS, methods=["bse"], rates=[0.05], train_texts=[1, 9, 50], train_ballots=[7]
    ).genres
    curve, whole = genre.curves["texts"]["bse"], genre.measures["precision"]["bse"]
    assert list(curve) == [1, 9]
    assert curve[1].mean.value < curve[9].mean.value
    assert curve[9] == genre.curves["ballots"]["bse"][7] == whole


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 1}, "at least 2"),
        ({"methods": "mc"}, r"a list, such as \['mc'\]"),
        ({"min_sentences": 0}, "at least 1"),
        ({"rates": [10]}, "rate"),
        ({"methods": ["lead"], "lambdas": [1]}, "option lam"),
        ({"options": {"gapp": 1}}, "option gapp"),
        ({"min_sentences": 99}, "nothing to judge"),
    ],
)
def test_impossible_settings_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        evaluate(TEXTS, **options)


@pytest.mark.parametrize(
    ("name", "lead", "ceiling", "references"),
    [
        ("bc3", 0.362, 0.819, {"bagged": 0.510, "bic": 0.503, "mc": 0.504}),
        ("easc-wikipedia", 0.555, 0.894, {"bagged": 0.558, "bic": 0.545, "mc": 0.547}),
        ("aspectnews", 0.485, 0.812, {"bagged": 0.544, "bic": 0.531, "mc": 0.530}),
    ],
)
def test_real_votes_give_the_reference_figures(corpus, name, lead, ceiling, references):
    found = means(evaluate(corpus(name), methods=list(references), folds=5, draws=1000))
    assert (round(found["lead"], 3), round(found["ceiling"], 3)) == (lead, ceiling)
    assert all(found[method] >= reference - 0.02 for method, reference in references.items())


@pytest.mark.parametrize(
    ("name", "least"), [("bc3", 0.655), ("easc-wikipedia", 0.61), ("aspectnews", 0.59)]
)
def test_crowd_keeps_its_precision_and_holds_up_on_twelve_texts(corpus, name, least):
    results = evaluate(corpus(name), methods=["crowd"], folds=5, train_texts=[12])
    assert means(results)["crowd"] >= least
    assert results.genres[-1].curves["texts"]["crowd"][12].versus_lead.value >= -0.01


def test_on_papers_kupiecs_rouge_2_is_at_least_1_6_times_the_leads(corpus):
    found = means(evaluate(corpus("scisumm"), methods=["kupiec"], folds=5, counts=[5]), "ROUGE-2")
    assert found["kupiec"] >= 1.6 * found["lead"]
