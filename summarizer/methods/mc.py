"""Nomoto's Dirichlet-resampled C4.5 (Bayesian Learning in Text Summarization, 2005).

A sentence's score is its probability of being positive, averaged over trees. Each tree is trained
on sentences drawn by position, with shares θ ~ Dirichlet(λ × the distribution of votes).
"""

from collections.abc import Sequence

from summarizer.c45.forest import train_forest
from summarizer.c45.resample import make_scheme
from summarizer.corpus.text import Text
from summarizer.features import feature_table
from summarizer.methods.base import require_votes
from summarizer.methods.trees import TreeModel
from summarizer.votes import dov


def train(
    texts: Sequence[Text],
    *,
    lam: float = 5,
    draws: int = 20_000,
    seed: int = 0,
    min_votes: int | None = None,
    threads: int | None = None,
) -> TreeModel:
    training = require_votes(texts)
    table = feature_table(training, min_votes=min_votes)
    scheme = make_scheme(table.positions, dov(training), lam)
    forest = train_forest(
        table.X, table.y, table.categorical, scheme, draws=draws, seed=seed, threads=threads
    )
    return TreeModel(table.features, forest)
