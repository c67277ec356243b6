"""Erkan and Radev, LexRank: Graph-based Lexical Centrality as Salience in Text Summarization, 2004.

The paper takes idf from a large corpus. As in sumy, it comes from the text's own sentences.
"""

from collections.abc import Sequence

import numpy as np

from summarizer.methods.base import Scores
from summarizer.methods.graphs import Counts, GraphModel, dot_products
from summarizer.text import Text

THRESHOLD = 0.1


def edges(counts: Counts) -> Scores:
    """Join the sentences whose tf-idf vectors have a cosine above the threshold."""
    idf = np.log(counts.shape[0] / (1 + (counts > 0).sum(axis=0)))
    products = dot_products(counts * idf)
    norms = np.sqrt(products.diagonal())
    return np.asarray(products > THRESHOLD * np.outer(norms, norms), np.float64)


def train(texts: Sequence[Text]) -> GraphModel:
    return GraphModel(edges)
