"""What every summarizer has in common."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, BinaryIO, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from summarizer.c45.tree import Tree
from summarizer.errors import InputError, NothingToLearnError
from summarizer.language.identify import NAMES
from summarizer.messages import _
from summarizer.methods.posterior import Posterior, update
from summarizer.methods.state import State
from summarizer.runtime.checkpoints import counted
from summarizer.text import Text
from summarizer.votes.counts import has_votes, vote_counts, voted

Scores = NDArray[np.float64]

FOLDS = 5


class Prediction(NamedTuple):
    scores: Scores
    prior_weight: float | None = None  # how many ballots the scores are worth, for a posterior
    weights: Scores | None = None  # Nomoto's Weight feature, which depends on the training texts


class Origin(NamedTuple):
    method: str
    settings: Mapping[str, Any]
    corpus: Sequence[Text] | str  # the training texts, or in a loaded model their hash


class Model:
    """A method's model defines `_score`, and `state` if it has learnt anything."""

    origin: Origin  # set by `train` and `load_model`

    def with_origin(self, origin: Origin) -> Self:
        object.__setattr__(self, "origin", origin)  # models are frozen
        return self

    @property
    def method(self) -> str:
        return self.origin.method

    def score(self, text: Text | str) -> Scores:
        """Return a number for each sentence, higher for better. Never reads ballots or abstract."""
        return self._score(as_text(text))

    def _score(self, text: Text) -> Scores:
        raise NotImplementedError

    def save(self, place: str | PathLike[str] | BinaryIO) -> None:
        """Write one file of plain data, which `load_model` reads."""
        from summarizer.methods.saving import save_model  # it knows every method

        save_model(self, place)

    def state(self) -> State:
        """Return what was learnt, for the `restore` function of the method's module."""
        return State()

    def score_all(self, texts: Sequence[Text]) -> list[Scores]:
        """Score several texts, which some models do faster together."""
        return [self.score(text) for text in counted(texts, "scores", len(texts))]

    def predict(self, texts: Sequence[Text]) -> list[Prediction]:
        """Return each text's scores, with whatever else this model can say of it."""
        return list(map(Prediction, self.score_all(texts)))

    def posterior(self, text: Text) -> Posterior:
        """Update the scores with the text's ballots, which training should not have seen."""
        (prediction,) = self.predict([text])
        if (weight := prediction.prior_weight) is None:
            raise InputError("This method has no posterior.")
        return update(prediction.scores, weight, vote_counts(text), len(text.ballots))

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


def as_text(text: Text | str, language: str | None = None) -> Text:
    """Split prose into sentences. `language` replaces the one that is detected or stated."""
    if language is not None:
        language = NAMES.get(str(language).casefold(), language)
        if not re.fullmatch(r"[A-Za-z]{2,3}([-_]\w{1,8})*", str(language)):
            raise InputError(f"language must be a code such as en or ja, not {language!r}.")
    if isinstance(text, str):
        return Text.from_prose(text.removeprefix("\ufeff"), language=language)
    if not isinstance(text, Text):
        raise InputError(
            f"Give a string or a Text, not {type(text).__name__}. read_corpus(path) reads a "
            "file, and Text(paragraphs=[sentences], language=code) takes a list of sentences."
        )
    return replace(text, language=language) if language else text


def require_votes(texts: Iterable[Text]) -> list[Text]:
    """Return the texts that have ballots, of which at least one must pick something."""
    training = voted(texts)
    if not has_votes(training):
        raise NothingToLearnError(_("None of the training texts has votes."))
    return training


def without_each_fold(texts: Sequence[Text], folds: Sequence[int]) -> list[list[Text]]:
    return [[t for t, own in zip(texts, folds, strict=True) if own != f] for f in range(FOLDS)]
