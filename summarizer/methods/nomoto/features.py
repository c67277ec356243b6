"""Nomoto's sentence features (Bayesian Learning in Text Summarization, 2005)."""

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from summarizer.language.endings import Ending
from summarizer.language.fingerprints import fingerprint
from summarizer.language.words import Analysis, analyze
from summarizer.methods.state import State, require
from summarizer.methods.text_cache import by_wording
from summarizer.runtime.checkpoints import checkpoint
from summarizer.text import Text
from summarizer.votes.counts import labels, voted

NAMES = ("Pos", "LocSen", "LocPar", "LocWithinPar", "LenText", "LenSen", "Weight", "EndCue")
WEIGHT = NAMES.index("Weight")
CATEGORICAL = (NAMES.index("EndCue"),)


class Unweighed(NamedTuple):
    """What a text alone says of its features: all but Weight, which needs the other texts."""

    rows: NDArray[np.float64]
    words: list[tuple[str, ...]]  # of each sentence


def unweighed(text: Text, analyze: Callable[[str, str], Analysis] = analyze) -> Unweighed:
    checkpoint()  # finding the words of thousands of texts takes many seconds
    length, rows, words = len(text), list[tuple[float, ...]](), []
    for number, paragraph in enumerate(text.paragraphs):
        for within, sentence in enumerate(paragraph):
            position, analysis = len(rows), analyze(sentence, text.language)
            words.append(analysis.words)
            rows.append(
                (
                    position,
                    position / length,
                    number / len(text.paragraphs),
                    within / len(paragraph),
                    length,
                    len(sentence),
                    0,
                    analysis.ending,
                )
            )
    return Unweighed(np.array(rows, np.float64).reshape(length, len(NAMES)), words)


# The words themselves belong to the analyses.
cached_unweighed = by_wording(
    unweighed, lambda text: text.rows.nbytes + sum(map(sys.getsizeof, text.words)), megabytes=64
)


class WordWeights:
    """Weighs a word by (1 + ln tf) ln(N / df), over the texts that were added."""

    def __init__(self) -> None:
        self.text_count = 0
        self.texts_with = Counter[str]()

    def add(self, words: Iterable[Iterable[str]]) -> None:
        self.text_count += 1
        self.texts_with.update(set(chain.from_iterable(words)))

    def rows(self, text: Unweighed, *, new: bool = False) -> NDArray[np.float64]:
        """Fill in Weight. A text that is `new`, as it was not added, counts once in N and df."""
        total, texts_with = self.text_count + new, self.texts_with
        weights = {
            word: (1 + math.log(count)) * math.log(total / (texts_with.get(word, 0) + new or 1))
            for word, count in Counter(chain.from_iterable(text.words)).items()
        }
        rows = text.rows.copy()
        rows[:, WEIGHT] = [sum(map(weights.__getitem__, words)) for words in text.words]
        return rows


class Features:
    """Computes feature rows, with word weights from the texts that it was made with."""

    def __init__(self, texts: Sequence[Text]) -> None:
        self._known = {fingerprint(*text.sentences) for text in texts}
        self._weights = WordWeights()
        for text in texts:
            checkpoint()
            self._weights.add(cached_unweighed(text).words)

    def rows(self, text: Text) -> NDArray[np.float64]:
        """Return a row for each sentence, with the columns of NAMES."""
        new = fingerprint(*text.sentences) not in self._known
        checkpoint()
        return self._weights.rows(cached_unweighed(text), new=new)

    def state(self) -> State:
        words = sorted(self._weights.texts_with)  # as they were met, they would hint at sentences
        return State(
            fingerprints=sorted(self._known),
            texts=self._weights.text_count,
            words=words,
            texts_with=np.array([self._weights.texts_with[word] for word in words], np.int32),
        )

    @classmethod
    def restore(cls, state: State) -> Self:
        features, words = cls([]), state.strings("words")
        counts = state.array("texts_with", np.int32, len(words))
        require((counts > 0).all(), "texts_with")
        features._known = set(state.strings("fingerprints"))
        features._weights.text_count = int(state.number("texts", 1))
        features._weights.texts_with.update(dict(zip(words, counts.tolist(), strict=True)))
        return features


def sentence_features(text: Text, position: int) -> dict[str, float | str]:
    """Return a sentence's features for display. Weight is 0, as it needs the training texts."""
    values = dict(zip(NAMES, unweighed(text).rows[position].tolist(), strict=True))
    return values | {"EndCue": Ending(int(values["EndCue"])).label}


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
