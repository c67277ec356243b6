"""A control of ours: C4.5 on uniform resamples, to show what the DOV adds to plain bagging."""

import math
from collections.abc import Sequence

import numpy as np

from summarizer.c45.resample import make_scheme
from summarizer.methods.base import require_votes
from summarizer.methods.nomoto.features import feature_table
from summarizer.methods.nomoto.trees import TreeModel, train_resampled
from summarizer.methods.registry import METHODS
from summarizer.text import Text


def train(
    texts: Sequence[Text],
    *,
    draws: int = METHODS["bagged"].draws,
    seed: int = 0,
    min_votes: int | None = None,
    threads: int | None = None,
) -> TreeModel:
    table = feature_table(require_votes(texts), min_votes=min_votes)
    one_group = make_scheme(np.zeros_like(table.y), [1], math.inf)
    return train_resampled(table, one_group, draws=draws, seed=seed, threads=threads)
