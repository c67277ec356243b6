"""Mihalcea and Tarau, TextRank: Bringing Order into Texts, 2004.

As in sumy, a repeated word counts each time, and a sentence has an edge to itself.
"""

from collections.abc import Sequence

import numpy as np

from summarizer.methods.base import Scores
from summarizer.methods.graphs import Counts, GraphModel, dot_products
from summarizer.text import Text


def edges(counts: Counts) -> Scores:
    """Weigh two sentences' shared words against the logarithms of their lengths."""
    logs = np.log(np.maximum(counts.sum(axis=1), 1))
    lengths = logs[:, None] + logs
    return np.asarray(dot_products(counts) / np.where(lengths > 0, lengths, 1))


def train(texts: Sequence[Text]) -> GraphModel:
    return GraphModel(edges)
