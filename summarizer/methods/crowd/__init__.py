"""Our own summarizer: predict each sentence's share of voters, then update it with the ballots."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from summarizer.methods import pretrained
from summarizer.methods.base import (
    FOLDS,
    Model,
    Prediction,
    Scores,
    require_votes,
    without_each_fold,
)
from summarizer.methods.crowd.grams import Integers
from summarizer.methods.crowd.prediction import Predictor, fit_predictor
from summarizer.methods.crowd.shared_fits import fit_predictors
from summarizer.methods.crowd.table import BLOCK, make_table
from summarizer.methods.posterior import learn_weight
from summarizer.methods.state import State
from summarizer.runtime.checkpoints import counted
from summarizer.text import Text
from summarizer.votes.counts import has_votes, vote_counts

# `pretrained` has this share with one training text, and none with more than START_TEXTS.
START_SHARE, START_TEXTS = 0.5, 5


@dataclass(frozen=True)
class CrowdModel(Model):
    predictor: Predictor
    prior_weight: float  # how many ballots a prediction is worth
    start: pretrained.Pretrained
    start_share: float  # of each prediction

    def _score(self, text: Text) -> Scores:
        """Return the share of voters who are expected to pick each sentence."""
        return self.score_all([text])[0]

    def score_all(self, texts: Sequence[Text]) -> list[Scores]:
        scores, known = [], self.predictor.ridge.known
        starts = range(0, len(texts), BLOCK)  # a block at a time bounds the memory
        for start in counted(starts, "scores", len(starts)):
            batch = texts[start : start + BLOCK]
            filled = [text for text in batch if len(text)]
            shares = self.predictor.predict(make_table(filled, known)) if filled else np.empty(0)
            scores += np.split(shares, np.cumsum([len(text) for text in batch])[:-1])
        return list(map(self._with_start, texts, scores)) if self.start_share else scores

    def _with_start(self, text: Text, learnt: Scores) -> Scores:
        """Mix in `pretrained`, scaled to the share of a text that these voters pick."""
        if not len(text):
            return learnt
        start: Scores = self.start.score(text).clip(1e-6)
        start *= min(learnt.sum() / start.sum(), 1 / start.max())
        return (1 - self.start_share) * learnt + self.start_share * start

    def predict(self, texts: Sequence[Text]) -> list[Prediction]:
        return [Prediction(scores, self.prior_weight) for scores in self.score_all(texts)]

    def state(self) -> State:
        return State(
            self.predictor.state(),
            **self.start.state(),
            start_share=self.start_share,
            prior_weight=self.prior_weight,
        )


def restore(state: State) -> CrowdModel:
    return CrowdModel(
        Predictor.restore(state),
        state.number("prior_weight", 1e-3),
        pretrained.restore(state),
        state.number("start_share", 0, 1),
    )


def train(texts: Sequence[Text], *, seed: int = 0, threads: int | None = None) -> CrowdModel:
    training = [text for text in require_votes(texts) if len(text)]
    votes, ballots = _tally(training)
    fitted = fit_predictor(make_table(training), votes, ballots, seed=seed, threads=threads)
    return _model(*fitted, training)


def train_folds(texts: Sequence[Text], folds: Sequence[int], *, seed: int) -> list[Model | None]:
    """Train without each fold in turn. Those whose four other folds have votes share their fits."""
    trainings = without_each_fold(texts, folds)
    shared = [len(set(folds) - {fold}) == FOLDS - 1 for fold in range(FOLDS)]
    if any(shared):
        # In one block, the rows that a fit leaves out cannot change even its rounding.
        table = make_table(texts, block=len(texts))
        fitted = fit_predictors(table, *_tally(texts), folds, np.flatnonzero(shared).tolist(), seed)

    def without(fold: int) -> Model | None:
        if not has_votes(training := trainings[fold]):
            return None
        return _model(*fitted[fold], training) if shared[fold] else train(training, seed=seed)

    return list(map(without, range(FOLDS)))


def _tally(texts: Sequence[Text]) -> tuple[Integers, Integers]:
    """Return each sentence's votes, and its text's ballots."""
    ballots = np.repeat([len(text.ballots) for text in texts], [len(text) for text in texts])
    return np.concatenate([vote_counts(text) for text in texts]), ballots


def _model(predictor: Predictor, held_out: Scores, training: Sequence[Text]) -> CrowdModel:
    start_share = max(0.0, START_SHARE * (1 - (len(training) - 1) / START_TEXTS))
    weight = learn_weight(held_out, *_tally(training))
    return CrowdModel(predictor, weight, pretrained.train([]), start_share)
