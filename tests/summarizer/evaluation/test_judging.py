"""Each measure of a text, against another implementation or against its definition."""

import random
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from scipy.stats import kendalltau
from sklearn.metrics import precision_recall_fscore_support

from summarizer import evaluate, select
from summarizer.evaluation.judging import Judge
from summarizer.evaluation.settings import Settings
from summarizer.summary import Size
from summarizer.votes.counts import labels, vote_counts
from tests.samples import make_text, voted_texts

BALLOTS = st.lists(st.lists(st.integers(0, 4), unique=True), min_size=1, max_size=4)
SCORES = st.lists(st.integers(-1, 1), min_size=5, max_size=5)
TEXT = voted_texts(1, voters=3)[0]
DISTINCT = np.random.default_rng(0).normal(size=len(TEXT))


def small_text(ballots):
    return make_text(5, ballots={f"v{n}": picks for n, picks in enumerate(ballots)})


def orders(scores):
    return [sorted(order, key=lambda at: -scores[at]) for order in permutations(range(len(scores)))]


@pytest.mark.parametrize("size", [{"count": 4}, {"rate": 0.5}, {"words": 30}, {"characters": 200}])
def test_precision_recall_f1_and_length_are_those_of_the_summary_that_a_user_gets(size):
    ((unit, value),) = size.items()
    found = Judge(TEXT, Settings(**{unit.removesuffix("s") + "s": [value]})).by_votes(DISTINCT)
    summary = Size(**size).select(DISTINCT - DISTINCT.min(), TEXT.sentences, "en")
    picked = np.isin(range(len(TEXT)), summary)
    expected = precision_recall_fscore_support(labels(TEXT), picked, average="binary")[:3]
    assert [found[name][1] for name in ("precision", "recall", "F1")] == pytest.approx(expected)
    prose = " ".join(TEXT.sentences[at] for at in summary)
    assert (found["words"][1], found["characters"][1]) == (len(prose.split()), len(prose))


@given(BALLOTS, SCORES)
def test_tau_agrees_with_scipy(ballots, scores):
    text = small_text(ballots)
    found, votes = Judge(text, Settings()).by_votes(np.array(scores)), vote_counts(text)
    if len({*votes}) == 1:
        assert "Kendall's tau" not in found
    else:
        expected = kendalltau(scores, votes).statistic if len({*scores}) > 1 else 0
        assert found["Kendall's tau"][1] == pytest.approx(expected)


@given(BALLOTS, SCORES)
def test_relative_utility_follows_its_definition(ballots, scores):
    people, method = [], []
    for own, picks in enumerate(ballots):
        fellows = [p for n, other in enumerate(ballots) if n != own for p in other]

        def held(summary, fellows=fellows):
            return sum(map(fellows.count, summary))

        if most := max(map(held, combinations(range(5), len(picks)))):
            people.append(held(picks) / most)
            method.append(np.mean([held(order[: len(picks)]) for order in orders(scores)]) / most)
    judge = Judge(small_text(ballots), Settings())
    for found, expected in [(judge.human(), people), (judge.by_votes(np.array(scores)), method)]:
        wanted = pytest.approx([1, np.mean(expected)]) if expected else None
        assert found.get("relative utility") == wanted


@given(BALLOTS, st.integers(1, 50))
def test_coverage_under_a_budget_is_a_share_of_the_best_that_fits(ballots, budget):
    text = small_text(ballots)
    votes, words = vote_counts(text), np.array([len(s.split()) for s in text.sentences])
    subsets = (list(subset) for size in range(6) for subset in combinations(range(5), size))
    most = max(votes[subset].sum() for subset in subsets if words[subset].sum() <= budget)
    lead = []
    for at in range(5):
        lead += [at] * int(words[[*lead, at]].sum() <= budget)
    found = Judge(text, Settings(words=[budget])).by_votes(-np.arange(5.0))
    assert found["vote coverage"][1] == pytest.approx(votes[lead].sum() / most if most else 1)


def test_under_a_budget_ties_do_not_go_to_the_lead():
    texts = [make_text(20, seed=n, ballots={"a": [0, 1]}) for n in range(20)]
    rows = evaluate(texts, methods=["lead"], words=[30]).genres[0].measures["precision"]
    assert rows["lead"].mean.value > 0.4
    assert rows["random"].mean.value == pytest.approx(0.1, abs=0.02)


@pytest.mark.parametrize("seed", range(10))
def test_without_an_abstract_rouge_is_rouge_scores_mean_over_the_voters_extracts(seed):
    rng, scorer = random.Random(seed), RougeScorer(["rouge1", "rouge2", "rougeL"])
    ballots = {f"v{n}": rng.sample(range(len(TEXT)), n) for n in range(6)}
    text = replace(TEXT, ballots=ballots)

    def prose(positions):
        return " ".join(text.sentences[at] for at in sorted(positions))

    summary = prose(select(DISTINCT, count=seed + 1))
    each = [scorer.score(prose(picks), summary).values() for picks in ballots.values() if picks]
    expected = np.mean([[score.fmeasure for score in scores] for scores in each], axis=0)
    found = Judge(text, Settings(counts=[seed + 1])).by_wording(DISTINCT)
    assert [found[f"ROUGE-{n} of extracts"][1] for n in "12L"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "human", "lead"),
    [("bc3", 0.8065, 0.423), ("easc-wikipedia", 0.6681, 0.741), ("aspectnews", 0.6790, 0.712)],
)
def test_real_votes_give_the_reference_utilities(corpus, name, human, lead):
    rows = evaluate(corpus(name), methods=["lead"], folds=5).genres[-1].measures["relative utility"]
    assert round(rows["human"].mean.value, 4) == human
    assert rows["lead"].mean.value == pytest.approx(lead, abs=0.001)
