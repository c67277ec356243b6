"""What every summarizer has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.c45.tree import Tree
from summarizer.errors import InputError, NothingToLearnError
from summarizer.messages import _
from summarizer.runtime.checkpoints import counted
from summarizer.text import Text
from summarizer.votes.counts import has_votes, voted

Scores = NDArray[np.float64]


class Posterior(NamedTuple):
    """For each sentence, the share of all possible voters who would pick it."""

    mean: Scores
    low: Scores  # with `high`, a 90% interval
    high: Scores


class Prediction(NamedTuple):
    scores: Scores
    posterior: Posterior | None = None
    weights: Scores | None = None  # Nomoto's Weight feature, which depends on the training texts


class Model(ABC):
    @abstractmethod
    def score(self, text: Text) -> Scores:
        """Return a number for each sentence, higher for better. Never reads ballots or abstract."""

    def score_all(self, texts: Sequence[Text]) -> list[Scores]:
        """Score several texts, which some models do faster together."""
        return [self.score(text) for text in counted(texts, "scores", len(texts))]

    def predict(self, texts: Sequence[Text]) -> list[Prediction]:
        """Return each text's scores, with whatever else this model can say of it."""
        return list(map(Prediction, self.score_all(texts)))

    def posterior(self, text: Text) -> Posterior:
        """Update the scores with the text's ballots, which training should not have seen."""
        if (posterior := self.predict([text])[0].posterior) is None:
            raise InputError("This method has no posterior.")
        return posterior

    def tree(self, draw: int = 0, *, beyond_draws: bool = False) -> Tree:
        """Return a draw's tree, counting from 0. `beyond_draws` allows one not yet trained."""
        raise InputError("This model has no C4.5 trees.")

    @property
    def lam(self) -> float | None:
        """The λ that was used, if any, which is of interest when it was chosen from the data."""
        return None

    @property
    def ranks_nothing(self) -> bool:
        """Whether training found no way to tell sentences apart, so that all score the same."""
        return False


def require_votes(texts: Iterable[Text]) -> list[Text]:
    """Return the texts that have ballots, of which at least one must pick something."""
    training = voted(texts)
    if not has_votes(training):
        raise NothingToLearnError(_("None of the training texts has votes."))
    return training
