"""Matching an abstract's sentences to the text's (Kupiec, Pedersen and Chen, 1995).

The authors corrected automatic matches by hand. Here the content stems that sentences share decide
alone, by limits that are ours, and their two kinds of incomplete match are one.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.language.sentences import split_text
from summarizer.language.stems import content_stems, stems
from summarizer.text import Text

DIRECT = 0.6  # the least Dice coefficient of two sentences that are nearly the same
JOIN = 0.8  # the least share of an abstract sentence that its parts cover together
PART = 0.5  # the least share of a part that the abstract sentence takes up
NEW = 2  # the fewest stems that a part must add to the others
INCOMPLETE = 0.4  # the least share of an abstract sentence that an incomplete match covers


class Kind(StrEnum):
    DIRECT = "direct"
    JOIN = "join"
    INCOMPLETE = "incomplete"
    UNMATCHABLE = "unmatchable"


class Match(NamedTuple):
    sentence: str  # of the abstract
    kind: Kind
    positions: tuple[int, ...]  # in the text, ascending; none if unmatchable

    @property
    def is_complete(self) -> bool:
        """Whether an extract could reproduce the sentence. Only such matches give labels."""
        return self.kind in (Kind.DIRECT, Kind.JOIN)


def match_abstract(text: Text) -> list[Match]:
    """Return a match for each sentence of the abstract."""
    return list(_matches(tuple(text.sentences), text.abstract, text.language))


def reproduced(matches: Iterable[Match], picked_positions: Iterable[int]) -> int:
    """Count the abstract sentences that a summary reproduces. A join needs all its parts."""
    picked = set(picked_positions)
    return sum(match.is_complete and picked.issuperset(match.positions) for match in matches)


# Every fold meets the same texts again.
@lru_cache(maxsize=2**14)
def _matches(sentences: tuple[str, ...], abstract: str, language: str) -> tuple[Match, ...]:
    wanted = [sentence for paragraph in split_text(abstract, language) for sentence in paragraph]
    if not wanted:
        return ()
    every = [*sentences, *wanted]
    bags = [
        set(filter(None, content)) or set(stems(sentence, language))
        for sentence, content in zip(every, content_stems(every, language), strict=True)
    ]
    index = _Index(sentences, bags[: len(sentences)], language)
    return tuple(map(index.match, wanted, bags[len(sentences) :]))


class _Index:
    """Finds a text's sentences by their stems."""

    def __init__(self, sentences: Sequence[str], bags: list[set[str]], language: str) -> None:
        self._sentences, self._bags, self._language = sentences, bags, language
        self._sizes = np.array([len(bag) for bag in bags])
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        for position, bag in enumerate(bags):
            for stem in bag:
                self._holders[stem].append(position)

    def match(self, sentence: str, bag: set[str]) -> Match:
        shared = self._shared(bag)
        if not shared.any():
            return Match(sentence, Kind.UNMATCHABLE, ())
        dice = 2 * shared / (self._sizes + len(bag))
        best = self._closest_in_wording(sentence, np.flatnonzero(dice == dice.max()).tolist())
        parts = self._parts(bag, shared)
        joined = set[str]().union(*(self._bags[part] for part in parts))
        covered = len(joined & bag)
        # A long part alone may pass for a direct match. Then the join must halve what differs,
        # or any sentence that happens to hold two missing stems would make one.
        needed = (1 + dice[best]) / 2 if dice[best] >= DIRECT else DIRECT
        close = 2 * covered / (len(joined) + len(bag)) >= needed
        if len(parts) > 1 and covered / len(bag) >= JOIN and close:
            return Match(sentence, Kind.JOIN, tuple(sorted(parts)))
        if dice[best] >= DIRECT:
            return Match(sentence, Kind.DIRECT, (best,))
        fullest = int(np.argmax(shared + dice))  # dice is below 1 here, so it only breaks ties
        if shared[fullest] / len(bag) >= INCOMPLETE:
            return Match(sentence, Kind.INCOMPLETE, (fullest,))
        return Match(sentence, Kind.UNMATCHABLE, ())

    def _shared(self, bag: set[str]) -> NDArray[np.int64]:
        """Count the stems of `bag` in each sentence."""
        holders = [position for stem in bag for position in self._holders.get(stem, ())]
        return np.bincount(np.array(holders, np.int64), minlength=len(self._bags))

    def _closest_in_wording(self, sentence: str, positions: list[int]) -> int:
        """Choose among sentences that share equally many stems, by their pairs of words."""
        pairs = self._pairs(sentence)
        return min(positions, key=lambda other: len(pairs ^ self._pairs(self._sentences[other])))

    def _pairs(self, sentence: str) -> set[tuple[str, str]]:
        return set(pairwise(stems(sentence, self._language)))

    def _parts(self, bag: set[str], shared: NDArray[np.int64]) -> list[int]:
        """Cover `bag` greedily with sentences that lie largely inside it."""
        inside = shared >= PART * self._sizes
        parts, missing = [], set(bag)
        while (gains := self._shared(missing) * inside).max() >= NEW:
            parts.append(int(gains.argmax()))
            missing -= self._bags[parts[-1]]
        return parts
