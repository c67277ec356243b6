"""crowd's prediction. All ballots here are simulated."""

import random
import tracemalloc

import numpy as np
import pytest

from summarizer import Text
from summarizer.methods import crowd
from summarizer.methods.crowd import ridge, table
from summarizer.methods.crowd.calibration import calibrate, learn_curve
from summarizer.methods.crowd.features import measure
from summarizer.methods.crowd.grams import find_grams
from summarizer.methods.crowd.table import make_table
from tests.samples import WORDS, make_text, voted_texts

# For each language: what joins its words, and the words, of which voters favour the first.
SCRIPTS = {
    "en": (" ", "quake river house cloud bread stone field night horse"),
    "ja": ("の", "地震 学校 電車 天気 音楽 会社 料理 写真 時計"),
    "zh": ("", "震 河 房 云 饭 石 田 夜 马"),
    "th": ("", "แผ่นดิน แม่น้ำ บ้านเรือน ก้อนเมฆ ขนมปัง ก้อนหิน ทุ่งนา กลางคืน โรงเรียน"),
    "hi": (" ", "भूकंप नदियाँ मकान बादल रोटी पत्थर मैदान रातें घोड़ा"),
    "ar": (" ", "زلزال أنهار منازل سحابة أرغفة حجارة حقول ليالي حصان"),
}


@pytest.fixture(scope="module")
def model():
    return crowd.train(voted_texts())


def cued_text(language, rng):
    """A text in which only one word sets the voters' sentence apart."""
    joint, words = SCRIPTS[language]
    cue, *others = words.split()
    sentences = [rng.sample(others, 4) for _ in range(10)]
    wanted = rng.randrange(10)
    sentences[wanted][rng.randrange(4)] = cue
    paragraph = [joint.join(s) for s in sentences]
    return Text(language=language, paragraphs=[paragraph], ballots={"a": [wanted], "b": [wanted]})


def odd_text(rng):
    pieces = [
        "",
        " ",
        "…",
        "?!",
        "42",
        "地震だ。",
        "แม่น้ำ",
        "भूकंप।",
        "زلزال؟",
        "🙂",
        "A b.",
        *WORDS[:4],
    ]
    paragraphs = [
        [" ".join(rng.choices(pieces, k=rng.randint(1, 3))) for _ in range(rng.randint(0, 4))]
        for _ in range(rng.randint(1, 3))
    ]
    length = sum(map(len, paragraphs))
    ballots = {
        f"v{n}": sorted(rng.sample(range(length), rng.randint(0, length)))
        for n in range(rng.randint(0, 20))
    }
    language, title = rng.choice(["en", "ja", "th"]), rng.choice(pieces)
    return Text(language=language, title=title, paragraphs=paragraphs, ballots=ballots)


def test_it_predicts_the_share_who_pick_a_favoured_position(model):
    scores = model.score(make_text(16, seed=99))
    assert scores[2] == pytest.approx(0.9, abs=0.12)
    assert np.delete(scores, 2).max() < 0.25
    assert scores.sum() == pytest.approx(2, abs=0.4)


@pytest.mark.parametrize("language", SCRIPTS)
def test_it_learns_the_wording_that_voters_favour_in_any_script(language):
    rng = random.Random(0)
    texts = [cued_text(language, rng) for _ in range(30)]
    scores = crowd.train(texts[:20]).score_all(texts[20:])
    assert [[s.argmax()] for s in scores] == [text.ballots["a"] for text in texts[20:]]


def test_one_training_text_is_enough_to_learn_from():
    text = make_text(20, ballots={f"v{n}": [0, 1, 2] for n in range(7)})
    scores = crowd.train([text]).score(make_text(20, seed=99))
    assert scores[:3].min() > scores[5:].max()


def test_a_text_counts_for_more_with_more_ballots():
    def favouring(position, ballots):
        cast = {f"v{n}": [position] for n in range(ballots)}
        return [make_text(seed=100 * position + n, ballots=cast) for n in range(8)]

    texts = [make_text(seed=n) for n in range(20)]
    for many, one in [(3, 8), (8, 3)]:
        scores = np.mean(crowd.train(favouring(many, 20) + favouring(one, 1)).score_all(texts), 0)
        assert scores[many] > 2 * scores[one]


def test_the_seed_fixes_every_bit_whatever_the_threads(model):
    text = voted_texts(1, seed=9)[0]
    for threads in (1, 3):
        again = crowd.train(voted_texts(), threads=threads)
        assert np.array_equal(again.posterior(text), model.posterior(text))
    assert not np.array_equal(crowd.train(voted_texts(), seed=1).score(text), model.score(text))


def test_a_study_of_several_blocks_fits_the_same_whatever_the_threads(monkeypatch):
    def fit(threads):
        rows = make_table(voted_texts(5))
        shares, weights = rows.positions % 3 / 2, np.ones((len(rows.features), 1))
        return ridge.fit_ridge(rows, shares, weights, threads).predict(rows, threads)

    whole = fit(1)
    monkeypatch.setattr(table, "BLOCK", 2)
    assert fit(1) == pytest.approx(whole, abs=1e-3)
    assert np.array_equal(fit(1), fit(3))


def test_batches_do_not_change_a_score(model, monkeypatch):
    texts = [make_text(n, seed=n) for n in (3, 0, 14, 1, 0)]
    monkeypatch.setattr(crowd, "BLOCK", 2)
    for together, text in zip(model.score_all(texts), texts, strict=True):
        assert np.array_equal(together, model.score(text))
    assert model.score_all([]) == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(20))
def test_odd_texts_and_ballots_give_shares_inside_their_intervals(seed):
    rng = random.Random(seed)
    texts = [odd_text(rng) for _ in range(rng.randint(0, 4))]
    model = crowd.train([*texts, make_text(rng.randint(1, 3), ballots={"a": [0]})])
    for text in [*texts, odd_text(rng)]:
        scores, (mean, low, high) = model.score(text), model.posterior(text)
        assert scores.shape == mean.shape == (len(text),)
        assert ((scores > 0) & (scores < 1)).all()
        assert ((low >= 0) & (low <= mean) & (mean <= high) & (high <= 1)).all()


def test_a_long_text_takes_memory_in_proportion_to_its_length(model):
    def peak(length):
        text = make_text(length, seed=length)
        tracemalloc.start()
        model.score(text)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(4000) < 5 * peak(1000)


@pytest.mark.parametrize("seed", range(3))
def test_cohesion_equals_the_cosines_of_every_pair(seed):
    text = make_text(9, seed=seed, title="River bridge")
    held = np.array([[w in s.lower() for w in WORDS] for s in [*text.sentences, text.title]])
    spread = held[:-1].sum(axis=0)
    vectors = held * (spread > 0) * np.log(10 / (spread + 0.5))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = vectors @ vectors.T
    columns = measure(text, find_grams([*text.sentences, text.title]))
    assert columns["word_like_title"] == pytest.approx(cosines[-1, :-1])
    assert columns["word_like_first"][1:] == pytest.approx(cosines[0, 1:-1])
    assert columns["word_centrality"] == pytest.approx((cosines[:-1, :-1].sum(axis=1) - 1) / 8)


def test_grams_ignore_case_spacing_and_digits_and_stay_inside_their_sentence():
    found = find_grams(["Other words", "Fined  $25.", "fined $90."])
    alone = find_grams(["FINED $１７."]).items
    assert np.array_equal(found.items[found.sentences == 1], alone)
    assert np.array_equal(found.items[found.sentences == 2], alone)


def test_the_solver_agrees_with_a_direct_solution():
    rng = np.random.default_rng(0)
    X, target = rng.normal(size=(60, 20)), rng.normal(size=(20, 3)) * [1, 100, 0]
    A = X.T @ X + np.eye(20)
    solution = ridge._solve(lambda x: A @ x, target, np.diag(A)[:, None])
    assert solution == pytest.approx(np.linalg.solve(A, target), rel=0.02, abs=0.01)


def test_calibration_corrects_timid_predictions():
    rng = np.random.default_rng(0)
    true = rng.uniform(0.02, 0.98, 5000)
    timid = 0.3 + 0.4 * true
    curve = learn_curve(timid, rng.binomial(5, true) / 5, np.full(5000, 5.0))
    assert np.abs(calibrate(timid, curve) - true).mean() < 0.03


def test_calibration_keeps_the_order_even_of_wrong_and_stray_predictions():
    predicted = np.linspace(-0.5, 1.5, 200)
    curve = learn_curve(predicted, 1 - predicted.clip(0, 1), np.full(200, 5.0))
    assert (np.diff(calibrate(predicted, curve)) > 0).all()


def test_the_mix_leans_on_whatever_decides_the_votes(model):
    rng = random.Random(0)
    by_wording = crowd.train([cued_text("en", rng) for _ in range(20)])
    _, position, wording, _ = model.predictor.mix
    assert position > wording
    _, position, wording, _ = by_wording.predictor.mix
    assert wording > position
