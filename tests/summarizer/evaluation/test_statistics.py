import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

from summarizer import evaluate
from summarizer.evaluation.statistics import Estimate, estimates, holm, paired_tests
from tests.samples import voted_texts


def test_intervals_hold_the_true_mean_about_95_times_in_100():
    samples = np.random.default_rng(0).normal(0.5, 0.2, (60, 600))
    (found,) = estimates([np.column_stack([np.ones(60), samples])], seed=0)
    assert 0.92 < np.mean([e.low < 0.5 < e.high for e in found]) < 0.97


def test_an_interval_agrees_with_scipys_bootstrap():
    values = np.random.default_rng(0).random(50)
    ((found,),) = estimates([np.column_stack([np.ones(50), values])], seed=0)
    expected = stats.bootstrap([values], np.mean, method="percentile", rng=0).confidence_interval
    assert (found.low, found.high) == pytest.approx(expected, abs=0.008)


def test_too_few_texts_give_no_interval():
    table = np.array([[3.0, 1.0], [1.0, 0.0], *[[0.0, 9.0]] * 5])
    assert estimates([table], seed=0) == [[Estimate(0.75, None, None)]]


@pytest.mark.parametrize(("texts", "error"), [(2, 1e-12), (9, 1e-12), (13, 1e-12), (40, 0.025)])
def test_p_agrees_with_scipys_permutation_test(texts, error):
    differences = np.random.default_rng(texts).integers(-3, 5, (texts, 3)) / 8
    expected = stats.permutation_test([differences], np.mean, permutation_type="samples", rng=0)
    assert paired_tests(differences, seed=0) == pytest.approx(expected.pvalue, abs=error)


def test_the_correction_agrees_with_statsmodels():
    p_values = [0.04, 0.001, 0.6, 0.04, 0.011, 0.7]
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_equal_systems_are_told_apart_about_5_times_in_100():
    texts, rng = voted_texts(30), np.random.default_rng(0)
    systems = {f"s{n}": {t.id: rng.random(len(t)) for t in texts} for n in range(80)}
    rows = evaluate(texts, methods=["lead"], rates=[0.2], folds=2, systems=systems).genres[0]
    by_text = np.array([rows.measures["relative utility"][name].texts for name in systems])
    # Systems are alike on each text, so drawing them anew for each gives independent trials.
    trials = np.array([rng.permuted(by_text, axis=0)[:6] for _trial in range(600)])
    differences = (trials[:, 1:] - trials[:, :1]).reshape(-1, len(texts)).T
    families = np.reshape(paired_tests(differences, seed=0), (600, 5))
    assert 0.035 < (families < 0.05).mean() < 0.065
    assert 0.02 < np.mean([min(holm(family)) < 0.05 for family in families]) < 0.07


def test_any_two_rows_are_tested_and_corrected_together():
    texts = voted_texts(8)
    options = {"methods": ["luhn"], "against": "human", "compare": [("luhn", "random")]}
    (genre,) = evaluate(texts, **options).genres
    tested, rows = genre.comparisons["relative utility"], genre.measures["relative utility"]
    pairs = [("lead", "human"), ("luhn", "human"), ("luhn", "random")]
    assert [(c.method, c.against) for c in tested] == pairs
    differences = np.array([np.subtract(rows[a].texts, rows[b].texts) for a, b in pairs]).T
    expected = stats.permutation_test([differences], np.mean, permutation_type="samples").pvalue
    assert [c.difference.value for c in tested] == pytest.approx(differences.mean(axis=0))
    assert [c.corrected_p for c in tested] == pytest.approx(
        multipletests(expected, method="holm")[1]
    )
    assert genre.comparisons["precision"][0].against == "lead"  # people have no precision
    (genre,) = evaluate(texts, methods=["luhn", "textrank"], all_pairs=True).genres
    assert len(genre.comparisons["relative utility"]) == 4 * 3 / 2
