import krippendorff
import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.inter_rater import fleiss_kappa

from summarizer.votes import Tallies, agreement_intervals
from tests.samples import make_text, voted_texts


def counts(texts):
    tallies = Tallies.of(texts)
    return np.column_stack([tallies.votes, tallies.ballots.repeat(tallies.lengths) - tallies.votes])


def test_kappa_and_its_interval_agree_with_statsmodels_and_scipy():
    texts = voted_texts(20, voters=4)
    value, *ends = agreement_intervals(Tallies.of(texts))["kappa"]
    assert value == pytest.approx(fleiss_kappa(counts(texts)))
    each = [counts([text]) for text in texts]

    def kappa(drawn):
        return fleiss_kappa(np.concatenate([each[at] for at in drawn]))

    expected = stats.bootstrap([range(20)], kappa, n_resamples=2000, method="percentile", rng=0)
    assert ends == pytest.approx(expected.confidence_interval, abs=0.012)


def test_with_unequal_ballots_alpha_agrees_with_krippendorff_and_kappa_stays_near():
    texts = [text for n in (1, 2, 3, 7) for text in voted_texts(5, voters=n, seed=n)]
    found = agreement_intervals(Tallies.of([*texts, make_text()]))
    expected = krippendorff.alpha(value_counts=counts(texts), level_of_measurement="nominal")
    assert found["alpha"][1] < found["alpha"][0] == pytest.approx(expected)
    assert found["kappa"][0] == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("ballots", [{}, {"a": [1]}, {"a": [], "b": []}])
def test_what_is_undefined_is_left_out(ballots):
    assert agreement_intervals(Tallies.of([make_text(ballots=ballots)] * 6)) == {}
