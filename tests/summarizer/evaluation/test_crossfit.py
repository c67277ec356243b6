from dataclasses import replace

import numpy as np
import pytest

from summarizer import InputError, Text, train
from summarizer.evaluation import CrossFit, Scorer, crossfit
from summarizer.evaluation.crossfit import make_folds
from summarizer.evaluation.settings import Limit
from summarizer.methods import METHODS
from tests.samples import make_text, voted_texts

TEXTS = voted_texts(10)


@pytest.fixture
def trainings(monkeypatch):
    """The texts that each model was trained on."""
    seen = []
    monkeypatch.setattr(crossfit, "train", lambda t, *a, **k: seen.append(t) or train(t, *a, **k))
    return seen


@pytest.mark.parametrize(
    ("method", "options"), [*((method, {}) for method in METHODS), ("mc", {"lam": "auto"})]
)
def test_a_folds_ballots_change_only_the_other_folds_scores(method, options):
    def unchanged(fold):
        before, after = (
            CrossFit(texts, [0, 1] * 5, method, draws=50, **options).model(fold).score(TEXTS[fold])
            for texts in (TEXTS, changed)
        )
        return np.array_equal(before, after)

    other = {f"w{n}": [9, 11] for n in range(9)}
    changed = [text if n % 2 else replace(text, ballots=other) for n, text in enumerate(TEXTS)]
    assert unchanged(0)
    assert unchanged(1) != METHODS[method].needs_training


def test_folds_by_text_by_number_or_by_field():
    texts = [make_text(extra={"journal": name}) for name in "abab"]
    assert make_folds(texts, "loo") == [[0], [1], [2], [3]]
    assert make_folds(texts, 3) == [[0, 3], [1], [2]]
    assert make_folds(texts, "journal") == [[0, 2], [1, 3]]
    with pytest.raises(InputError, match='no field "year"'):
        make_folds(texts, "year")


def test_a_learning_curve_limits_what_training_sees(trainings):
    for limit in (Limit(texts=2), Limit(texts=4), Limit(ballots=3)):
        CrossFit(TEXTS, range(10), "lead").model(0, limit)
    assert [len(texts) for texts in trainings] == [2, 4, 9]
    assert all(text in trainings[1] for text in trainings[0])
    assert {len(text.ballots) for text in trainings[2]} == {3}


def test_new_texts_share_one_model(trainings):
    scorer = Scorer(TEXTS, "bse")
    for seed in (98, 99):
        scorer.score_all([make_text(seed=seed)])
    assert trainings == [TEXTS]


def test_a_copy_of_a_training_text_is_scored_without_its_votes():
    texts, new = voted_texts(6, voters=2), make_text(seed=99)
    copy = Text.from_prose("\n\n".join(map(" ".join, texts[0].paragraphs)), language="en")
    for_copy, for_new = Scorer(texts, "mc", draws=30).score_all([copy, new])
    assert np.array_equal(for_copy, train(texts[1:], draws=30).score(replace(texts[0], ballots={})))
    assert np.array_equal(for_new, train(texts, draws=30).score(new))


def test_every_training_text_is_scored_without_its_own_votes():
    texts = voted_texts(12, voters=2)
    changed = [*texts[:-1], replace(texts[-1], ballots={"a": [5, 6, 7, 8]})]
    before, after = (Scorer(source, "mc", draws=30).score_all(texts) for source in (texts, changed))
    assert np.array_equal(before[-1], after[-1])
    assert not np.array_equal(before[0], after[0])
