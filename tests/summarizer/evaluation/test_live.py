import random
from dataclasses import replace

import numpy as np
import pytest

from summarizer import train
from summarizer.evaluation import live, predict_live, training_sample
from summarizer.methods import live_methods
from summarizer.methods.crowd.table import cached_features, cached_grams
from summarizer.methods.nomoto.features import cached_unweighed
from summarizer.methods.text_cache import by_wording
from tests.samples import make_text, voted_texts

TEXTS = [*voted_texts(12, voters=5), make_text(15, seed=77)]
FOLDS = [number % 5 for number in range(len(TEXTS))]


def empty_caches():
    for function in (cached_features, cached_grams, cached_unweighed):
        function.cache_clear()


def predict(texts, method):
    found = dict(predict_live(texts, FOLDS[: len(texts)], method))
    assert sorted(found) == list(range(len(texts)))
    return [(p := found[n]) and (p.scores.tolist(), p.prior_weight) for n in range(len(texts))]


@pytest.mark.parametrize("method", live_methods())
@pytest.mark.parametrize("limit", [live.LIVE_SENTENCES, 100])
def test_a_folds_ballots_change_every_prediction_but_its_own(method, limit, monkeypatch):
    monkeypatch.setattr(live, "LIVE_SENTENCES", limit)
    before = predict(TEXTS, method)
    for fold, ballots in [(0, {}), (2, {f"w{n}": [9, 11] for n in range(9)})]:
        pairs = zip(TEXTS, FOLDS, strict=True)
        after = predict([replace(t, ballots=ballots) if f == fold else t for t, f in pairs], method)
        assert [a == b for a, b in zip(after, before, strict=True)] == [f == fold for f in FOLDS]


@pytest.mark.parametrize("method", live_methods())
def test_neither_threads_nor_caches_change_a_prediction(method, monkeypatch):
    predict([replace(text, title=text.sentences[3]) for text in TEXTS], method)
    warm = predict(TEXTS, method)
    empty_caches()
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert predict(TEXTS, method) == warm


@pytest.mark.parametrize(("method", "count"), [("mc", 13), ("crowd", 3)])
def test_a_small_genre_is_scored_as_train_would(method, count):
    model = train([t for n, t in enumerate(TEXTS[:count]) if n % 5], method, draws=400)
    assert predict(TEXTS[:count], method)[0][0] == pytest.approx(model.score(TEXTS[0]), abs=1e-9)


def test_shared_fits_learn_what_separate_ones_do():
    scores, _weight = predict(TEXTS, "crowd")[0]
    model = train([text for n, text in enumerate(TEXTS) if n % 5], "crowd")
    assert np.argmax(scores) == 2
    assert scores == pytest.approx(model.score(TEXTS[0]), abs=0.1)


def test_with_nothing_to_learn_there_is_no_prediction():
    single_leaf = [make_text(seed=n, ballots={f"v{v}": [v] for v in range(7)}) for n in range(2)]
    assert predict(single_leaf, "mc") == [None, None]
    for method in live_methods():
        assert (predict(TEXTS[:1], method), predict([], method)) == ([None], [])


def test_a_large_genres_sample_is_bounded_and_ignores_the_texts_order(monkeypatch):
    monkeypatch.setattr(live, "LIVE_SENTENCES", 200)
    pairs = [(text, number % 5) for number, text in enumerate(voted_texts(60))]

    def sample():
        return {pairs[at][0].id: pairs[at] for at in training_sample(*zip(*pairs, strict=True))}

    first = sample()
    for fold in range(5):
        assert 40 <= sum(len(text) for text, own in first.values() if own == fold) < 60
    random.Random(0).shuffle(pairs)
    assert sample() == first


def test_a_cache_keeps_to_its_size_and_tells_wordings_apart():
    cached = by_wording(lambda t: (t.language, t.title, t.paragraphs), lambda _: 100_000, 1)
    text = make_text()
    assert cached(text) is cached(replace(text, id="other", ballots={"a": [1]}))
    for change in ({"title": "T"}, {"language": "de"}, {"paragraphs": [text.sentences]}):
        assert cached(replace(text, **change)) != cached(text)
    for seed in range(30):
        cached(make_text(seed=seed))
    assert len(cached.cache) == 10
