"""Nomoto's BIC approximation (2005): `mc` with θ fixed at its mean.

BIC's complexity term is the same for every sentence, so it cannot change a ranking and is dropped.
"""

import math
from collections.abc import Sequence

from summarizer.methods.base import Model
from summarizer.methods.nomoto import mc
from summarizer.methods.registry import METHODS
from summarizer.text import Text


def train(
    texts: Sequence[Text],
    *,
    draws: int = METHODS["bic"].draws,
    seed: int = 0,
    min_votes: int | None = None,
    threads: int | None = None,
) -> Model:
    return mc.train(
        texts, lam=math.inf, draws=draws, seed=seed, min_votes=min_votes, threads=threads
    )
