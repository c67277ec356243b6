"""What LexRank and TextRank share: PageRank on a graph of a text's sentences."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy import sparse

from summarizer.language.stems import Content, content_stems
from summarizer.methods.base import Model, Scores
from summarizer.runtime.checkpoints import checkpoint
from summarizer.text import Text

DAMPING = 0.85
MOST_SENTENCES = 2000  # in one graph, which grows with their square; a longer text is divided
DENSE_SENTENCES = 100  # up to which a sparse matrix costs more than it saves

Counts: TypeAlias = sparse.csr_array | Scores
Weights = Callable[[Counts], Scores]  # from each sentence's counts of stems to the edges


@dataclass(frozen=True)
class GraphModel(Model):
    weights: Weights

    def _score(self, text: Text) -> Scores:
        content = content_stems(text.sentences, text.language)
        scores = np.zeros(len(content))
        for part in np.array_split(
            range(len(content)), math.ceil(len(content) / MOST_SENTENCES) or 1
        ):
            checkpoint()
            if len(part):
                scores[part] = page_rank(self.weights(stem_counts([content[at] for at in part])))
        return scores.round(9)  # sentences that the graph cannot tell apart must tie


def stem_counts(sentences: Sequence[Content]) -> Counts:
    known: dict[str, int] = {}
    cells = [
        (row, known.setdefault(stem, len(known)))
        for row, sentence in enumerate(sentences)
        for stem in filter(None, sentence)
    ]
    rows, columns = np.array(cells, np.int64).reshape(-1, 2).T
    shape = len(sentences), len(known) or 1
    if len(sentences) > DENSE_SENTENCES:
        return sparse.csr_array((np.ones(len(cells)), (rows, columns)), shape=shape)
    np.add.at(counts := np.zeros(shape), (rows, columns), 1)
    return counts


def dot_products(vectors: Counts) -> Scores:
    products = vectors @ vectors.T
    return np.asarray(products if isinstance(products, np.ndarray) else products.toarray())


def page_rank(weights: Scores) -> Scores:
    """Solve s = (1 − d) + d Pᵀs, in which P is a walk along the edges. The mean is about 1."""
    totals = weights.sum(axis=1, keepdims=True)
    walk = weights / np.where(totals > 0, totals, 1)
    jumps = np.full(len(walk), 1 - DAMPING)
    return np.asarray(np.linalg.solve(np.eye(len(walk)) - DAMPING * walk.T, jumps))
