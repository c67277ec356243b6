"""LexRank and TextRank against sumy's, given the same words."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import spearmanr
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer

from summarizer import Text, train
from summarizer.language.stems import content_stems
from tests.samples import make_text

ODD = Text(language="en", paragraphs=[[*make_text(9).sentences, "River.", "River!", "So it is."]])
TEXTS = [ODD, *(make_text(25, seed=seed) for seed in range(3))]


def words_of(text):
    return [list(filter(None, stems)) for stems in content_stems(text.sentences, text.language)]


def sumys_walk(text):
    sumy, words = LexRankSummarizer(), words_of(text)
    return sumy._create_matrix(words, 0.1, sumy._compute_tf(words), sumy._compute_idf(words))


def damped(walk):
    scores = np.ones(len(walk))
    for _step in range(300):
        scores = 0.15 + 0.85 * walk.T @ scores
    return scores


@pytest.mark.parametrize("text", TEXTS)
def test_textrank_walks_sumys_graph(text):
    document = SimpleNamespace(sentences=[SimpleNamespace(words=words) for words in words_of(text)])
    walk = (TextRankSummarizer()._create_matrix(document) - 0.15 / len(text)) / 0.85
    assert train([], "textrank").score(text) == pytest.approx(damped(walk), abs=1e-5)


@pytest.mark.parametrize("text", TEXTS)
def test_lexrank_walks_sumys_graph(text):
    assert train([], "lexrank").score(text) == pytest.approx(damped(sumys_walk(text)))


def test_lexrank_ranks_much_as_sumy_does_without_damping(corpus):
    model, found = train([], "lexrank"), []
    for text in corpus("bc3")[:10]:
        expected = LexRankSummarizer.power_method(sumys_walk(text), 0.1)
        found.append(spearmanr(model.score(text), expected).statistic)
    assert np.mean(found) > 0.9


@pytest.mark.parametrize("method", ["lexrank", "textrank"])
def test_a_long_text_is_ranked_in_parts(method, monkeypatch):
    monkeypatch.setattr("summarizer.methods.graphs.MOST_SENTENCES", 25)
    whole = Text(language="en", paragraphs=[*TEXTS[1].paragraphs, *TEXTS[2].paragraphs])
    model = train([], method)
    assert model.score(whole).tolist() == [*model.score(TEXTS[1]), *model.score(TEXTS[2])]
