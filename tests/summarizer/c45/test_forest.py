import numpy as np
import pytest

from summarizer import C45Classifier
from summarizer.c45.forest import resamples, train_forest
from summarizer.c45.resample import make_scheme
from tests.summarizer.c45.tables import random_table

GROUPS = np.repeat([0, 1, 2, 3], [50, 100, 200, 50])
VOTES = np.array([6, 3, 1, 0])


def group_shares(confidence, draws=4000):
    scheme = make_scheme(GROUPS, VOTES, confidence)
    counts = np.array(list(resamples(scheme, len(GROUPS), draws=draws, seed=0)))
    assert np.all(counts.sum(axis=1) == len(GROUPS))
    return counts, np.stack([counts[:, group == GROUPS].sum(axis=1) for group in range(4)]).T / 400


@pytest.mark.parametrize("confidence", [0.01, 1, 5, np.inf])
def test_shares_have_the_dirichlets_mean_and_variance(confidence):
    _, shares = group_shares(confidence)
    mean = VOTES / VOTES.sum()
    of_theta = mean * (1 - mean) / (confidence * VOTES.sum() + 1)
    of_sampling = (mean * (1 - mean) - of_theta) / len(GROUPS)
    assert shares.mean(axis=0) == pytest.approx(mean, abs=0.025)
    assert shares.var(axis=0) == pytest.approx(of_theta + of_sampling, rel=0.15)
    assert not shares[:, 3].any()


def test_rows_of_one_position_are_drawn_equally_often():
    counts, _ = group_shares(5)
    assert counts[:, :50].mean(axis=0) == pytest.approx(400 * 0.6 / 50, rel=0.04)


def forest_of(X, y, categorical, **options):
    scheme = make_scheme(np.arange(len(y)) % 3, [5, 2, 1], 5)
    return train_forest(X, y, categorical, scheme, **options), scheme


def test_a_forest_is_the_mean_of_single_trees_on_its_resamples():
    X, y, categorical, _, queries = random_table(3, resamples=1)
    forest, scheme = forest_of(X, y, categorical, draws=70, seed=4)
    trees = [
        C45Classifier(categorical=categorical).fit(X, y, counts).predict_proba(queries)[:, 1]
        for counts in resamples(scheme, len(y), draws=70, seed=4)
    ]
    assert np.ptp(forest.predict(queries)) > 0.3
    assert forest.predict(queries) == pytest.approx(np.mean(trees, axis=0), abs=1e-12)


def test_a_seed_fixes_every_bit_whatever_the_threads():
    X, y, categorical, _, queries = random_table(3, resamples=1)
    queries = np.tile(queries, (8, 1))

    def scores(seed, threads):
        forest, _ = forest_of(X, y, categorical, draws=333, seed=seed, threads=threads)
        return forest.predict(queries, threads).tobytes()

    assert scores(7, 1) == scores(7, 2) == scores(7, 5) != scores(8, 1)
