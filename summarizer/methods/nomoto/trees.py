"""What Nomoto's methods share: his features, and C4.5 trees on resamples of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from summarizer.c45.describe import describe
from summarizer.c45.forest import (
    Forest,
    predict_streaming,
    resample_counts,
    train_forest,
    train_tree,
)
from summarizer.c45.layout import EPSILON
from summarizer.c45.resample import Scheme, draw_seeds
from summarizer.c45.tree import Tree
from summarizer.errors import InputError, NothingToLearnError
from summarizer.language.endings import Ending
from summarizer.messages import _
from summarizer.methods.base import Model, Prediction, Scores
from summarizer.methods.nomoto.features import WEIGHT, FeatureTable
from summarizer.methods.nomoto.saved import SavedTreeModel
from summarizer.methods.saved_forest import SavedForest
from summarizer.methods.state import State
from summarizer.text import Text


@dataclass(frozen=True)
class TreeModel(Model):
    table: FeatureTable
    forest: Forest
    scheme: Scheme | None = None  # how the rows were resampled, if they were
    seed: int = 0
    threads: int | None = None

    def _score(self, text: Text) -> Scores:
        return self.forest.predict(self.table.features.rows(text), self.threads)

    def score_all(self, texts: Sequence[Text]) -> list[Scores]:
        return [prediction.scores for prediction in self.predict(texts)]

    def predict(self, texts: Sequence[Text]) -> list[Prediction]:
        if not texts:
            return []
        rows = np.concatenate(list(map(self.table.features.rows, texts)))
        return _by_text(texts, rows, self.forest.predict(rows, self.threads))

    @property
    def ranks_nothing(self) -> bool:
        return self.forest.only_leaves

    @property
    def lam(self) -> float | None:
        return self.scheme.confidence if self.scheme else None

    def tree(self, draw: int = 0, *, beyond_draws: bool = False) -> Tree:
        """Grow the tree again from its own seed, without the draws before it."""
        if draw < 0 or (draw >= len(self.forest) and not beyond_draws):
            raise InputError(f"This model's draws run from 0 to {len(self.forest) - 1}.")
        table, counts = self.table, np.ones_like(self.table.y)
        if self.scheme:
            counts = resample_counts(self.scheme, len(counts), draw_seeds(self.seed, draw + 1)[-1])
        (nodes,) = train_tree(table.X, table.y, table.categorical, counts)
        endings = [ending.label for ending in Ending]
        categories = dict.fromkeys(table.categorical, endings)
        return describe(
            nodes, self.forest.levels, table.X, table.y, counts, table.names, categories
        )

    def state(self) -> State:
        nodes = np.concatenate([block.nodes for block in self.forest.blocks])
        sizes = np.concatenate([np.diff(block.ends, prepend=0) for block in self.forest.blocks])
        roots = np.cumsum(sizes) - sizes
        within = np.arange(len(nodes)) - roots.repeat(sizes)
        forest = SavedForest(
            roots=roots.astype(np.int32),
            features=nodes["feature"].astype(np.int16),
            children=np.maximum(nodes["child"] - within, 0).astype(np.int32),
            values=nodes["value"],
            levels=self.forest.levels.astype(np.int32),
            margin=EPSILON,
        )
        return SavedTreeModel(self.table.features, forest, self.lam).state()


@dataclass(frozen=True)
class StreamingTreeModel(Model):
    """Grows its trees whenever it predicts, and keeps none. So give it all the texts at once."""

    table: FeatureTable
    scheme: Scheme
    draws: int
    seed: int

    def _score(self, text: Text) -> Scores:
        return self.predict([text])[0].scores

    def predict(self, texts: Sequence[Text]) -> list[Prediction]:
        table = self.table
        rows = np.concatenate(list(map(table.features.rows, texts)))
        scores = predict_streaming(
            table.X, table.y, table.categorical, self.scheme, rows, draws=self.draws, seed=self.seed
        )
        if scores is None:
            raise NothingToLearnError(_("Every tree is a single leaf."))
        return _by_text(texts, rows, scores)


def _by_text(texts: Sequence[Text], rows: Scores, scores: Scores) -> list[Prediction]:
    starts = np.cumsum([len(text) for text in texts])[:-1]
    pairs = zip(np.split(scores, starts), np.split(rows[:, WEIGHT], starts), strict=True)
    return [Prediction(own, weights=weights) for own, weights in pairs]


def train_resampled(
    table: FeatureTable, scheme: Scheme, *, draws: int, seed: int, threads: int | None
) -> TreeModel:
    forest = train_forest(
        table.X, table.y, table.categorical, scheme, draws=draws, seed=seed, threads=threads
    )
    return TreeModel(table, forest, scheme, seed, threads)
