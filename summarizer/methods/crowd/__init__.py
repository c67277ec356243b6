"""Our own summarizer: predict each sentence's share of voters, then update it with the ballots."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from summarizer.methods import pretrained
from summarizer.methods.base import Model, Prediction, Scores, require_votes
from summarizer.methods.crowd.posterior import learn_weight, update
from summarizer.methods.crowd.prediction import Predictor, fit_predictor
from summarizer.methods.crowd.table import BLOCK, make_table
from summarizer.methods.state import State
from summarizer.runtime.checkpoints import counted
from summarizer.text import Text
from summarizer.votes.counts import vote_counts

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
        return [
            Prediction(scores, update(scores, self.prior_weight, vote_counts(t), len(t.ballots)))
            for t, scores in zip(texts, self.score_all(texts), strict=True)
        ]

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
    table = make_table(training)
    votes = np.concatenate([vote_counts(text) for text in training])
    ballots = np.repeat([len(text.ballots) for text in training], table.lengths)
    predictor, held_out = fit_predictor(table, votes, ballots, seed=seed, threads=threads)
    start_share = max(0.0, START_SHARE * (1 - (len(training) - 1) / START_TEXTS))
    return CrowdModel(
        predictor, learn_weight(held_out, votes, ballots), pretrained.train([]), start_share
    )
