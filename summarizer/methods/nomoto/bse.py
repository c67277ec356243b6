"""Nomoto's baseline (2005): one C4.5 tree on the data as it is."""

from collections.abc import Sequence

import numpy as np

from summarizer.c45.forest import train_tree
from summarizer.methods.base import require_votes
from summarizer.methods.nomoto.features import feature_table
from summarizer.methods.nomoto.trees import TreeModel
from summarizer.text import Text


def train(texts: Sequence[Text], *, min_votes: int | None = None) -> TreeModel:
    table = feature_table(require_votes(texts), min_votes=min_votes)
    return TreeModel(table, train_tree(table.X, table.y, table.categorical, np.ones_like(table.y)))
