"""Ours: a linear model of which sentences people pick, fitted once on public corpora.

`coefficients.json` is all that it learnt, and `python -m benchmarks.pretraining` rebuilds it.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from summarizer.errors import InputError
from summarizer.methods.base import Model, Scores
from summarizer.methods.pretrained.features import NAMES, measure
from summarizer.methods.state import State
from summarizer.text import Text

COEFFICIENTS = Path(__file__).with_name("coefficients.json")
SHARE = 0.25  # of voters, who pick an average sentence
LOWEST = -0.01


@dataclass(frozen=True)
class Pretrained(Model):
    coefficients: Scores  # for NAMES: what each adds to a sentence's share of voters

    def _score(self, text: Text) -> Scores:
        """Return a rough share of voters. Clutter scores below 0, and a repeat lowest of all."""
        if not len(text):
            return np.empty(0)
        prose, rows, repeats = measure(text)
        scores: Scores = LOWEST / (2 + np.log1p(list(map(len, text.sentences))))
        # The logistic curve that passes through SHARE with a slope of 1.
        odds = (rows * self.coefficients).sum(axis=1) / (SHARE * (1 - SHARE))
        scores[prose] = SHARE / (SHARE + (1 - SHARE) * np.exp(-odds))
        scores[repeats] = LOWEST
        return scores

    def state(self) -> State:
        return State(coefficients=self.coefficients)


def train(texts: Sequence[Text], *, coefficients: Mapping[str, float] | None = None) -> Pretrained:
    """Return the summarizer, which learns nothing from `texts`.

    coefficients: by feature, in place of those that are shipped.
    """
    chosen = _shipped() if coefficients is None else coefficients
    if set(chosen) != set(NAMES):
        raise InputError(f"coefficients must hold a number for each of {', '.join(NAMES)}.")
    return Pretrained(np.array([chosen[name] for name in NAMES], np.float64))


def restore(state: State) -> Pretrained:
    return Pretrained(state.array("coefficients", np.float64, len(NAMES)))


@cache
def _shipped() -> dict[str, float]:
    return dict(json.loads(COEFFICIENTS.read_bytes()))
