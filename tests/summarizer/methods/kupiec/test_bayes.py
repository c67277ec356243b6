import numpy as np
import pytest

from summarizer.methods.kupiec.bayes import NaiveBayes

# Value 1 holds 8 of the 10 positives and 6 of the 30 negatives.
COLUMN = np.repeat([1, 0, 1, 0], [8, 2, 6, 24])
Y = np.repeat([1, 0], [10, 30])


def test_each_features_smoothed_ratio_multiplies_the_odds():
    model = NaiveBayes(np.column_stack([COLUMN, COLUMN]), Y, [2, 2])
    present, absent = (32 + 10) / (8 + 10), (8 + 10) / (32 + 10)
    odds = np.array([present * present, present * absent]) / 3
    assert model.probabilities(np.array([[1, 1], [1, 0]])) == pytest.approx(odds / (1 + odds))


def test_a_value_that_training_never_met_is_no_evidence():
    assert NaiveBayes(COLUMN[:, None], Y, [3]).probabilities(np.array([[2]])) == [1 / 4]
