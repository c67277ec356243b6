import json
from dataclasses import asdict, replace
from unittest.mock import Mock

import pytest
from pydantic import TypeAdapter

from summarizer import InputError, at_checkpoints, evaluate
from summarizer.evaluation import Experiment, Results, Settings, estimate_seconds, example_trees
from summarizer.methods import Tree
from tests.samples import make_text, voted_texts

TEXTS = voted_texts(10)


def means(results, measure="precision"):
    return {label: row.mean.value for label, row in results.genres[-1].measures[measure].items()}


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
    assert "simulated" in notes([replace(t, simulated_annotators=["v0"]) for t in TEXTS])[0]
    assert "2 of the texts repeat" in notes([*TEXTS, *TEXTS[:2]])[0]


def test_abstracts_alone_judge_the_methods_that_need_no_votes():
    texts = [replace(t, ballots={}, abstract=t.sentences[0]) for t in TEXTS]
    results = evaluate(texts, counts=[1], folds=2)
    assert list(means(results, "ROUGE-2")) == [
        "lead",
        "luhn",
        "lexrank",
        "textrank",
        "pretrained",
        "kupiec",
    ]
    assert means(results, "reproduced")["lead"] == means(results, "ROUGE-2")["lead"] == 1
    with pytest.raises(ValueError, match="no ballots: mc"):
        evaluate(texts, methods=["mc"])


def test_what_can_run_is_run_and_the_rest_is_named():
    papers = [replace(t, genre="papers", ballots={}, abstract=t.sentences[0]) for t in TEXTS]
    (genre,) = evaluate(papers, methods=["luhn", "bse"], train_texts=[2]).genres
    assert list(genre.measures["ROUGE-1"]) == ["lead", "luhn"]
    assert genre.notes == [
        "Not run, since it has no ballots: bse.",
        "Learning curves need ballots and a method that learns.",
    ]
    lone = replace(TEXTS[0], genre="lone")
    _, one, both = evaluate([*TEXTS, lone], methods=["luhn", "bse"], folds=2).genres
    assert one.notes == ["Not run, since it has a single fold: bse."]
    assert both.notes == ["Left out, since not every genre could run them: bse."]


MIXED = [
    *(replace(text, abstract=text.sentences[2] * (n % 2)) for n, text in enumerate(TEXTS)),
    *(replace(t, genre="papers", ballots={}, abstract=t.sentences[0]) for t in voted_texts(5)),
    make_text(genre="unvoted"),
]
OPTIONS = {"methods": ["luhn", "kupiec", "mc"], "folds": 3, "draws": 20, "train_texts": [2]}


def test_pieces_run_apart_in_any_order_and_stored_as_json_give_the_same_results(monkeypatch):
    expected = evaluate(MIXED, **OPTIONS)
    monkeypatch.setattr("summarizer.evaluation.experiment.PIECE_SECONDS", 0.01)

    def build():
        return Experiment(MIXED, Settings(**OPTIONS))

    stored = [json.dumps(build().run(n), sort_keys=True) for n in reversed(range(len(build())))]
    assert len(stored) > 3
    assert repr(build().combine(map(json.loads, reversed(stored)))) == repr(expected)
    with pytest.raises(ValueError, match="shorter"):
        build().combine(map(json.loads, reversed(stored[1:])))


def test_slow_trainings_are_separate_pieces_and_quick_ones_are_grouped():
    assert len(Experiment(TEXTS, Settings(methods=["bse", "luhn"]))) == 1
    assert len(Experiment(TEXTS, Settings(methods=["mc"], folds=5))) in (5, 6)


def test_a_piece_can_be_cancelled_at_a_checkpoint():
    with pytest.raises(InterruptedError), at_checkpoints(Mock(side_effect=InterruptedError)):
        Experiment(TEXTS, Settings(methods=["lead"])).run(0)


def test_progress_counts_the_models():
    seen = []
    evaluate(TEXTS, methods=["bse"], folds=2, progress=lambda *counts: seen.append(counts))
    assert seen == [(done, 4) for done in range(5)]


def test_results_and_trees_load_from_their_json():
    results, trees = evaluate(MIXED, **OPTIONS), example_trees(MIXED, seed=0)
    assert list(trees) == [TEXTS[0].genre]
    adapter = TypeAdapter(tuple[Results, dict[str, list[Tree]]])
    stored = json.loads(json.dumps([results, trees], default=asdict))
    loaded, loaded_trees = adapter.validate_python(stored)
    assert (loaded.genres, loaded_trees) == (results.genres, trees)


@pytest.mark.parametrize(
    "more",
    [{"folds": "loo"}, {"draws": 5000}, {"lambdas": [1, 5]}, {"train_texts": [4]}, {"methods": []}],
)
def test_the_estimate_grows_with_the_work(more):
    least = {"methods": ["mc"], "folds": 5, "draws": 1000}
    few, many = (estimate_seconds([(25, 500), (0, 0)], Settings(**least | o)) for o in ({}, more))
    assert many > 1.1 * few > 0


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
        ({"words": [0]}, "at least 1"),
        ({"words": [10], "counts": [1]}, "only one"),
        ({"measures": ["bleu"]}, "no measure 'bleu'"),
        ({"against": "hunan"}, 'no row "hunan"'),
        ({"compare": ["lead", "luhn"]}, "pairs"),
        ({"min_sentences": 99}, "nothing to judge"),
    ],
)
def test_impossible_settings_are_refused(options, message):
    with pytest.raises(InputError, match=message):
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
