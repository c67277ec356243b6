"""The baseline: a text's own order."""

from collections.abc import Sequence

import numpy as np

from summarizer.methods.base import Model, Scores
from summarizer.text import Text


class Lead(Model):
    def _score(self, text: Text) -> Scores:
        return 1 / np.arange(1.0, len(text) + 1)


def train(texts: Sequence[Text]) -> Lead:
    return Lead()
