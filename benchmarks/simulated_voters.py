"""Simulated voters whose true shares are known, on any texts.

A sentence's appeal comes from its place, its length and its words, which a model can learn, and
from a part of its own, which only ballots reveal. Each voter adds a taste of their own and picks
a fixed quota. None of this is the Beta-binomial that `crowd` assumes.
"""

import zlib
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from summarizer import Text
from summarizer.language.words import analyze
from summarizer.methods.base import Scores
from summarizer.summary import summary_length

POPULATION = 2000  # the voters whose picks define a true share


class Voters(NamedTuple):
    """Standard deviations, against 1 for the part of appeal that can be learnt."""

    hidden: float  # of the appeal that all voters see and no model can
    taste: float  # of each voter's departure from the rest


AGREEING = Voters(hidden=1.0, taste=0.7)
PREDICTABLE = Voters(hidden=0.3, taste=0.7)
MIDDLING = Voters(hidden=0.7, taste=1.5)
DISAGREEING = Voters(hidden=0.5, taste=3.0)


def simulate(
    texts: Iterable[Text], voters: Voters, *, ballots: int = 7, rate: float = 0.1, seed: int = 0
) -> tuple[list[Text], list[Scores]]:
    """Return the texts with simulated ballots, and their sentences' true shares."""
    rng = np.random.default_rng(seed)
    voted, shares = [], []
    for text in texts:
        appeal = _visible_appeal(text) + rng.normal(0, voters.hidden, len(text))
        felt = appeal + rng.normal(0, voters.taste, (POPULATION + ballots, len(text)))
        picks = np.argsort(-felt)[:, : summary_length(len(text), rate)]
        cast = {f"simulated-{n}": sorted(picks[n].tolist()) for n in range(ballots)}
        voted.append(replace(text, ballots=cast))
        shares.append(np.bincount(picks[ballots:].ravel(), minlength=len(text)) / POPULATION)
    return voted, shares


def _visible_appeal(text: Text) -> Scores:
    words = [set(analyze(sentence, text.language).words) for sentence in text.sentences]
    # One word in ten draws voters, whichever text it stands in.
    cues = [sum(zlib.crc32(word.encode()) % 10 == 0 for word in found) for found in words]
    parts = [-np.log1p(np.arange(len(text))), np.log1p([len(found) for found in words]), cues]
    return _standardized(np.sum([_standardized(np.array(part, np.float64)) for part in parts], 0))


def _standardized(values: Scores) -> Scores:
    return (values - float(values.mean())) / float(values.std() or 1)
