"""What every method promises."""

from contextlib import nullcontext
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest

from summarizer import InputError, NothingToLearnError, Text, load_model, train
from summarizer.methods import METHODS, method_options
from summarizer.runtime.checkpoints import at_checkpoints
from tests.samples import make_text, voted_texts

TEXTS = voted_texts()

pytestmark = pytest.mark.parametrize("method", METHODS)


def trained(method, texts=TEXTS, seed=0):
    return train(texts, method=method, seed=seed, draws=100)


def assert_scores(model, text):
    scores = model.score(text)
    assert scores.shape == (len(text),)
    assert np.isfinite(scores).all()


@pytest.mark.parametrize(
    "text",
    [
        make_text(1),
        make_text(300),
        Text(language="en", paragraphs=[["The same again."] * 6]),
        Text(language="en", paragraphs=[["…", "?!"]]),
        Text(language="ja", paragraphs=[["初めて見る言葉だろう。", "「そうか」"]]),
        Text(language="am", paragraphs=[["ሰላም ነው።", "እንዴት ነህ፧"]]),
    ],
    ids=["one sentence", "longer than any", "repeated", "no words", "Japanese", "Amharic"],
)
def test_any_text_gets_a_finite_score_for_each_sentence(method, text):
    assert_scores(trained(method), text)


def test_scoring_reads_neither_ballots_nor_abstract(method):
    model, text = trained(method), make_text(15, seed=99)
    informed = replace(text, ballots={"a": [7], "b": [7]}, abstract=text.sentences[7])
    assert np.array_equal(model.score(text), model.score(informed))


def test_unvoted_texts_are_not_trained_on(method):
    mixed = [make_text(40, seed=500), *TEXTS, make_text(5, seed=501)]
    text = make_text(15, seed=99)
    assert np.array_equal(trained(method, mixed).score(text), trained(method).score(text))


def test_the_same_seed_gives_the_same_scores(method):
    text = make_text(15, seed=99)
    assert np.array_equal(trained(method, seed=3).score(text), trained(method, seed=3).score(text))


@pytest.mark.parametrize("option", ["seed", "draws", "min_votes"])
def test_a_common_option_matters_exactly_to_the_methods_that_have_it(method, option):
    texts, text = voted_texts(voters=2), make_text(15, seed=99)
    one, two = (train(texts, method, **{"draws": 5, option: n}).score(text) for n in (1, 2))
    assert np.array_equal(one, two) != (option in method_options(method))


def test_a_caller_can_give_up_at_a_checkpoint(method):
    def give_up():
        raise InterruptedError

    with pytest.raises(InterruptedError), at_checkpoints(give_up):
        trained(method).score_all(TEXTS)


def test_scoring_together_equals_scoring_each(method):
    model, texts = trained(method), [make_text(n, seed=n) for n in (3, 1, 14)]
    for together, text in zip(model.score_all(texts), texts, strict=True):
        assert together == pytest.approx(model.score(text), abs=1e-9)


@pytest.mark.parametrize("texts", [[], [make_text()], [make_text(ballots={"a": []})]])
def test_without_votes_a_learner_says_so(method, texts):
    if not METHODS[method].needs_training:
        assert_scores(trained(method, texts), make_text())
    else:
        with pytest.raises(NothingToLearnError):
            trained(method, texts)


@pytest.mark.parametrize(
    "ballots",
    [{f"v{n}": [n] for n in range(7)}, {"a": list(range(12))}],
    ids=["no positives", "only positives"],
)
@pytest.mark.parametrize("count", [1, 4])
def test_one_class_still_gives_scores(method, ballots, count):
    texts = [make_text(12, seed=n, ballots=ballots) for n in range(count)]
    assert_scores(trained(method, texts), make_text(9, seed=99))


def test_a_model_offers_what_the_registry_says(method):
    model, entry = trained(method), METHODS[method]
    (prediction,) = model.predict(TEXTS[:1])
    assert np.array_equal(prediction.scores, model.score_all(TEXTS[:1])[0])
    assert (prediction.weights is not None) == entry.has_trees
    for offered, ask in [
        (entry.has_posterior, lambda: model.posterior(TEXTS[0]).mean.size),
        (entry.has_trees, lambda: model.tree().nodes),
    ]:
        with nullcontext() if offered else pytest.raises(InputError):
            assert ask()
    assert ("lam" in method_options(method)) == entry.has_lambda
    assert ("draws" in method_options(method)) == bool(entry.draws)


def test_abstracts_are_enough_unless_the_registry_asks_for_votes(method):
    texts = [replace(text, ballots={}, abstract=text.sentences[0]) for text in TEXTS]
    with pytest.raises(NothingToLearnError) if METHODS[method].needs_votes else nullcontext():
        trained(method, texts)


def test_prose_is_scored_as_its_text_is(method):
    model, prose = trained(method), " ".join(make_text(6, seed=99).sentences) + " It is the end."
    prose = "This was one of the days that the people have come to fear with reason. " + prose
    assert np.array_equal(model.score(prose), model.score(Text.from_prose(prose)))


def test_a_saved_model_gives_the_very_same_scores_and_saves_as_the_same_file(method):
    model, first, second = trained(method), BytesIO(), BytesIO()
    model.save(first)
    loaded = load_model(BytesIO(first.getvalue()))
    loaded.save(second)
    assert second.getvalue() == first.getvalue()
    assert (loaded.method, loaded.lam) == (method, model.lam)
    japanese = Text(language="ja", paragraphs=[["初めて見る言葉だろう。", "「そうか」"]])
    texts = [TEXTS[0], make_text(60, seed=99), japanese]
    for before, after in zip(model.predict(texts), loaded.predict(texts), strict=True):
        np.testing.assert_equal(after, before)
