import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from summarizer import C45Classifier, DirichletResampler, dov, feature_table, train
from tests.samples import voted_texts

TEXTS = voted_texts(voters=2)
TABLE = feature_table(TEXTS)


def scores(estimator, **options):
    resampler = DirichletResampler(estimator, draws=15, random_state=3, **options)
    resampler.fit(TABLE.X, TABLE.y, positions=TABLE.positions, votes=dov(TEXTS))
    return resampler.predict_proba(TABLE.X)[:, 1]


def test_the_fast_path_the_general_path_and_mc_agree():
    tree = C45Classifier(categorical=TABLE.categorical)
    mc = np.concatenate(train(TEXTS, "mc", draws=15, seed=3).score_all(TEXTS))
    assert np.array_equal(scores(tree), mc)
    assert scores(make_pipeline(tree)) == pytest.approx(mc, abs=1e-12)


def test_a_seed_fixes_a_random_classifier_whatever_the_threads():
    forest = make_pipeline(ExtraTreesClassifier(2))
    assert np.array_equal(scores(forest, threads=1), scores(forest, threads=3))


def test_a_resample_of_one_class_does_not_stop_a_classifier_that_needs_two():
    resampler = DirichletResampler(LogisticRegression(), draws=3)
    resampler.fit([[0], [1]], [0, 1], positions=[0, 1], votes=[0, 4])
    assert resampler.predict_proba([[0]]).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    ("options", "fit", "message"),
    [
        ({"estimator": LinearSVC()}, {}, "no probabilities"),
        ({"lam": 0}, {}, "λ must be"),
        ({"draws": 0}, {}, "at least one draw"),
        ({}, {"positions": [0]}, "for each row"),
        ({}, {"positions": [0, 2], "votes": [1, 1]}, "for each position"),
        ({}, {"votes": [0, 0]}, "has votes"),
    ],
)
def test_input_that_it_cannot_use_is_refused(options, fit, message):
    with pytest.raises(ValueError, match=message):
        DirichletResampler(**options).fit([[0], [1]], [0, 1], **fit)
