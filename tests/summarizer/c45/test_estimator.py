import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.naive_bayes import GaussianNB
from sklearn.utils.estimator_checks import check_estimator

from summarizer import C45Classifier, DirichletResampler
from tests.summarizer.c45.tables import random_table


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize(
    "estimator",
    [C45Classifier(), DirichletResampler(draws=20), DirichletResampler(GaussianNB(), draws=5)],
    ids=repr,
)
def test_passes_scikit_learns_checks(estimator):
    results = check_estimator(estimator, on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert len(results) > 50
    assert not failed


@given(st.integers(0, 10_000))
def test_a_weight_is_the_same_as_repeating_the_row(seed):
    X, y, categorical, (counts,), queries = random_table(seed, resamples=1)
    counts[X.argmax(axis=0)] += 1  # both see the same number of categories
    weighted = C45Classifier(categorical=categorical).fit(X, y, sample_weight=counts)
    repeated = C45Classifier(categorical=categorical).fit(X.repeat(counts, 0), y.repeat(counts))
    assert np.array_equal(weighted.predict_proba(queries), repeated.predict_proba(queries))


def test_an_empty_or_unseen_category_answers_with_the_parents_share():
    model = C45Classifier(categorical=[0]).fit([[0]] * 15 + [[2]] * 5, [0] * 15 + [1] * 5)
    shares = model.predict_proba([[0], [2], [1], [9], [-1]])[:, 1]
    assert shares.tolist() == [0, 1, 0.25, 0.25, 0.25]


@pytest.mark.parametrize("label", [0, 1])
def test_one_class_still_gives_two_columns(label):
    model = C45Classifier().fit([[1], [2]], [label, label])
    assert model.predict_proba([[3]]).tolist() == [[1 - label, label]]


def test_neighbouring_huge_values_are_cut_apart():
    low = np.nextafter(1e300, np.inf)
    X = [[low]] * 10 + [[np.nextafter(low, np.inf)]] * 10
    y = [0] * 10 + [1] * 10
    assert C45Classifier().fit(X, y).predict(X).tolist() == y


@pytest.mark.parametrize(
    ("options", "fit", "message"),
    [
        ({"categorical": [0]}, {"X": [[0.5], [1]]}, "whole codes"),
        ({"categorical": [0]}, {"X": [[-1], [1]]}, "whole codes"),
        ({"categorical": [3]}, {}, "not among"),
        ({}, {"sample_weight": [0.5, 1]}, "whole numbers"),
        ({}, {"sample_weight": [1e12, 1]}, "add up"),
        ({}, {"X": [[np.nan], [1]]}, "NaN"),
    ],
)
def test_input_that_it_cannot_use_is_refused(options, fit, message):
    with pytest.raises(ValueError, match=message):
        C45Classifier(**options).fit(**{"X": [[0], [1]], "y": [0, 1], **fit})
