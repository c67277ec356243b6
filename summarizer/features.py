"""Nomoto's sentence features (Bayesian Learning in Text Summarization, 2005)."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from summarizer.checkpoints import checkpoint
from summarizer.corpus.text import Text
from summarizer.language.words import analyze
from summarizer.votes import labels, voted

NAMES = ("Pos", "LocSen", "LocPar", "LocWithinPar", "LenText", "LenSen", "Weight", "EndCue")
WEIGHT = NAMES.index("Weight")
CATEGORICAL = (NAMES.index("EndCue"),)


class Features:
    """Computes feature rows, with word weights from the texts that it was made with."""

    def __init__(self, texts: Sequence[Text]) -> None:
        self._known = {tuple(text.sentences) for text in texts}
        self._text_count = len(texts)
        self._texts_with = Counter(word for text in texts for word in _word_counts(text))

    def rows(self, text: Text) -> NDArray[np.float64]:
        """Return a row for each sentence, with the columns of NAMES."""
        weights = self._word_weights(text)
        length, rows = len(text), list[tuple[float, ...]]()
        for number, paragraph in enumerate(text.paragraphs):
            for within, sentence in enumerate(paragraph):
                position, analysis = len(rows), analyze(sentence, text.language)
                rows.append(
                    (
                        position,
                        position / length,
                        number / len(text.paragraphs),
                        within / len(paragraph),
                        length,
                        len(sentence),
                        sum(map(weights.__getitem__, analysis.words)),
                        analysis.ending,
                    )
                )
        return np.array(rows, np.float64).reshape(length, len(NAMES))

    def _word_weights(self, text: Text) -> dict[str, float]:
        """Weigh each word by (1 + ln tf) ln(N / df), counting this text in N and df once."""
        new = tuple(text.sentences) not in self._known
        total, texts_with = self._text_count + new, self._texts_with
        return {
            word: (1 + math.log(count)) * math.log(total / max(texts_with.get(word, 0) + new, 1))
            for word, count in _word_counts(text).items()
        }


def _word_counts(text: Text) -> Counter[str]:
    checkpoint()  # finding the words of thousands of texts takes many seconds
    return Counter([word for s in text.sentences for word in analyze(s, text.language).words])


@dataclass(frozen=True)
class FeatureTable:
    """A row for each sentence of the voted texts, in their order."""

    X: NDArray[np.float64]
    y: NDArray[np.int64]  # 1 for a positive sentence
    positions: NDArray[np.int64]
    features: Features  # gives the rows of other texts
    names: tuple[str, ...] = NAMES
    categorical: tuple[int, ...] = CATEGORICAL  # column indices


def feature_table(texts: Iterable[Text], *, min_votes: int | None = None) -> FeatureTable:
    """Build the training table. Texts without ballots have no labels, so they are left out."""
    training = voted(texts)
    features = Features(training)
    X = np.concatenate([np.empty((0, len(NAMES))), *map(features.rows, training)])
    y = np.concatenate([np.empty(0, np.int64), *(labels(text, min_votes) for text in training)])
    return FeatureTable(X, y, X[:, NAMES.index("Pos")].astype(np.int64), features)
