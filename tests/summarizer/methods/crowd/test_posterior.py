"""crowd's posterior. All ballots here are simulated."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from benchmarks.simulated_voters import AGREEING, DISAGREEING, MIDDLING, PREDICTABLE, simulate
from summarizer.methods import crowd
from summarizer.methods.posterior import PRIOR_MEDIAN, learn_weight, update
from summarizer.votes.counts import vote_counts
from tests.samples import make_text

VOTERS = [AGREEING, PREDICTABLE, MIDDLING, DISAGREEING]
each_class = pytest.mark.parametrize(
    "voters", VOTERS, ids=["agreeing", "predictable", "middling", "disagreeing"]
)


@cache
def study(voters):
    """A model of 100 texts, enough to pin down a high weight, and 100 others with true shares."""
    texts, shares = simulate([make_text(20, seed=n) for n in range(200)], voters)
    return crowd.train(texts[:100]), texts[100:], np.concatenate(shares[100:])


def with_ballots(texts, count):
    return [replace(text, ballots=dict(list(text.ballots.items())[:count])) for text in texts]


def test_without_ballots_the_mean_is_the_prediction():
    model, text = study(MIDDLING)[0], make_text(15, seed=999)
    assert np.array_equal(model.posterior(text).mean, model.score(text))


def test_a_ballot_raises_its_picks_and_lowers_the_rest():
    model, text = study(MIDDLING)[0], make_text(15, seed=999, ballots={"a": [4, 9], "b": []})
    assert np.flatnonzero(model.posterior(text).mean > model.score(text)).tolist() == [4, 9]


def test_many_ballots_outweigh_the_prediction_and_narrow_the_interval():
    ballots = {f"v{n}": [9] if n % 4 else [] for n in range(1000)}
    mean, low, high = study(MIDDLING)[0].posterior(make_text(15, seed=999, ballots=ballots))
    assert mean[9] == pytest.approx(0.75, abs=0.02)
    assert (high - low).max() < 0.05


def test_an_interval_reaches_the_edge_only_where_the_density_peaks_there():
    _, low, high = update(np.array([0.05, 0.5, 0.95]), 4, np.array([0, 1, 2]), 2)
    assert (low == 0).tolist() == [True, False, False]
    assert (high == 1).tolist() == [False, False, True]


@each_class
@pytest.mark.parametrize("ballots", [0, 2, 7])
def test_intervals_hold_about_nine_in_ten_true_shares(voters, ballots):
    model, texts, shares = study(voters)
    _, low, high = np.hstack([model.posterior(t) for t in with_ballots(texts, ballots)])
    assert 0.85 <= np.mean((low <= shares) & (shares <= high)) <= 0.95


@each_class
def test_the_posterior_is_nearer_the_truth_than_prediction_or_count(voters):
    model, texts, shares = study(voters)
    texts = with_ballots(texts, 3)
    posterior, prediction, count = (
        np.mean((np.concatenate(estimates) - shares) ** 2)
        for estimates in (
            [model.posterior(text).mean for text in texts],
            model.score_all(texts),
            [vote_counts(text) / 3 for text in texts],
        )
    )
    assert posterior < min(prediction, count)


def test_the_prediction_weighs_less_the_more_a_ballot_reveals():
    weights = [study(voters)[0].prior_weight for voters in VOTERS]
    assert weights == sorted(weights)
    assert weights[0] < 2
    assert weights[-1] > 15


@pytest.mark.parametrize("weight", [1, 4, 16])
def test_a_known_weight_is_recovered_from_uneven_numbers_of_ballots(weight):
    rng = np.random.default_rng(weight)
    predicted, ballots = rng.uniform(0.02, 0.6, 4000), rng.integers(1, 21, 4000)
    votes = rng.binomial(ballots, rng.beta(weight * predicted, weight * (1 - predicted)))
    assert learn_weight(predicted, votes, ballots) == pytest.approx(weight, rel=0.15)


def test_single_ballots_leave_the_usual_weight():
    model = crowd.train(with_ballots(study(AGREEING)[1][:10], 1))
    assert model.prior_weight == pytest.approx(PRIOR_MEDIAN, rel=0.01)
