"""Nomoto's Dirichlet-resampled C4.5 (Bayesian Learning in Text Summarization, 2005).

A sentence's score is its probability of being positive, averaged over trees. Each tree is trained
on sentences drawn by position, with shares θ ~ Dirichlet(λ × the distribution of votes).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from summarizer.c45.resample import make_scheme
from summarizer.errors import InputError
from summarizer.methods.base import Model, Scores, require_votes, without_each_fold
from summarizer.methods.nomoto.features import Features, feature_table
from summarizer.methods.nomoto.trees import StreamingTreeModel, train_resampled
from summarizer.methods.registry import METHODS, live_draws
from summarizer.methods.state import State
from summarizer.text import Text
from summarizer.votes.counts import dov, has_votes, vote_counts

LAMBDA = 5  # the paper's


@dataclass(frozen=True)
class ClassifierModel(Model):
    features: Features
    resampler: Any

    def _score(self, text: Text) -> Scores:
        return np.asarray(self.resampler.predict_proba(self.features.rows(text))[:, 1])

    def state(self) -> State:
        raise InputError("A model with a classifier of your own cannot be saved as plain data.")


def train(
    texts: Sequence[Text],
    *,
    lam: float | Literal["auto"] = LAMBDA,
    classifier: Any = None,
    draws: int = METHODS["mc"].draws,
    seed: int = 0,
    min_votes: int | None = None,
    threads: int | None = None,
) -> Model:
    """Train on the voted texts.

    lam: λ, the confidence in the votes, or "auto" to choose it from these texts.
    classifier: a scikit-learn classifier that gives probabilities, in place of C4.5.
    """
    training = require_votes(texts)
    table, votes = feature_table(training, min_votes=min_votes), dov(training)
    # These two are imported on demand: SciPy and scikit-learn take longer to load than to train.
    if lam == "auto":
        from summarizer.methods.nomoto.confidence import fit_confidence

        lam = fit_confidence([vote_counts(text) for text in training])
    if classifier is not None:
        from summarizer.methods.nomoto.resampler import DirichletResampler

        resampler = DirichletResampler(
            classifier, lam=lam, draws=draws, random_state=seed, threads=threads
        )
        resampler.fit(table.X, table.y, positions=table.positions, votes=votes)
        return ClassifierModel(table.features, resampler)
    scheme = make_scheme(table.positions, votes, lam)
    return train_resampled(table, scheme, draws=draws, seed=seed, threads=threads)


def train_folds(texts: Sequence[Text], folds: Sequence[int], *, seed: int) -> list[Model | None]:
    """Train without each fold in turn, with fewer draws on more sentences."""

    def on(training: list[Text]) -> Model:
        table = feature_table(training)
        scheme = make_scheme(table.positions, dov(training), LAMBDA)
        return StreamingTreeModel(table, scheme, live_draws(len(table.y)), seed)

    return [on(others) if has_votes(others) else None for others in without_each_fold(texts, folds)]
