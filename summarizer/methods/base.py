"""What every summarizer has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from summarizer.checkpoints import counted
from summarizer.corpus.text import Text
from summarizer.messages import _
from summarizer.votes import has_votes, voted

Scores = NDArray[np.float64]


class NothingToLearnError(ValueError):
    """The training texts hold nothing that the method could learn from."""


class Model(ABC):
    @abstractmethod
    def score(self, text: Text) -> Scores:
        """Return a number for each sentence, higher for better. Never reads ballots or abstract."""

    def score_all(self, texts: Sequence[Text]) -> list[Scores]:
        """Score several texts, which some models do faster together."""
        return [self.score(text) for text in counted(texts, "scores", len(texts))]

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
