"""The model behind Nomoto's methods: C4.5 trees over his features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from summarizer.c45.forest import Forest
from summarizer.corpus.text import Text
from summarizer.features import Features
from summarizer.methods.base import Model, Scores


@dataclass(frozen=True)
class TreeModel(Model):
    features: Features
    forest: Forest

    def score(self, text: Text) -> Scores:
        return self.forest.predict(self.features.rows(text))

    def score_all(self, texts: Sequence[Text]) -> list[Scores]:
        if not texts:
            return []
        scores = self.forest.predict(np.concatenate([self.features.rows(text) for text in texts]))
        return np.split(scores, np.cumsum([len(text) for text in texts])[:-1])

    @property
    def ranks_nothing(self) -> bool:
        return self.forest.only_leaves
