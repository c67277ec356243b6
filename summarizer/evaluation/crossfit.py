"""Cross-fitting: scoring each text with a model that was trained without it."""

import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from summarizer.errors import InputError
from summarizer.evaluation.settings import LEAVE_ONE_OUT, NO_LIMIT, Limit
from summarizer.language.fingerprints import fingerprint
from summarizer.methods.base import FOLDS, Model, Scores
from summarizer.methods.registry import METHODS, check_method, train
from summarizer.text import Text, record_from_text


class CrossFit:
    """A method's models of some texts, each without one fold. `folds` has each text's fold."""

    def __init__(
        self, texts: Sequence[Text], folds: Sequence[int], method: str, **options: Any
    ) -> None:
        self.texts, self.folds, self.method, self.options = texts, folds, method, options

    def model(self, fold: int, limit: Limit = NO_LIMIT) -> Model:
        """Train on the texts of the other folds, or on a sample of them."""
        training = training_texts(self.texts, self.folds, fold, limit, self.options.get("seed"))
        return train(training, self.method, **self.options)


class Scorer:
    """Scores any text with a model that saw neither its votes nor its abstract.

    New texts share one cached model. A text with a training text's wording is cross-fitted.
    """

    def __init__(self, texts: Sequence[Text], method: str, **options: Any) -> None:
        self._texts = texts if METHODS[check_method(method)].needs_training else []
        self._wordings = [fingerprint(*text.sentences) for text in self._texts]
        self._method, self._options = method, options

    @cached_property
    def _model(self) -> Model:
        return train(self._texts, self._method, **self._options)

    def score_all(self, texts: Sequence[Text]) -> list[Scores]:
        wordings, known = [fingerprint(*text.sentences) for text in texts], set(self._wordings)
        copies = dict.fromkeys(wording for wording in wordings if wording in known)
        fold_of = {wording: number % FOLDS for number, wording in enumerate(copies)}
        folds = [fold_of.get(wording, -1) for wording in self._wordings]
        crossfit = CrossFit(self._texts, folds, self._method, **self._options)
        scores: dict[int, Scores] = {}
        for indices in group_indices(map(fold_of.get, wordings)):
            fold = fold_of.get(wordings[indices[0]])
            model = self._model if fold is None else crossfit.model(fold)
            scores.update(zip(indices, model.score_all([texts[i] for i in indices]), strict=True))
        return [scores[index] for index in range(len(texts))]


def training_texts(
    texts: Sequence[Text], folds: Sequence[int], fold: int, limit: Limit, seed: int | None
) -> list[Text]:
    others = [text for text, own in zip(texts, folds, strict=True) if own != fold]
    return _sample(others, limit, random.Random(f"{seed} {fold}"))


def make_folds(texts: Sequence[Text], folds: int | str) -> list[list[int]]:
    """Return the indices of each fold's texts. See Settings for `folds`."""
    if isinstance(folds, int):
        return group_indices(index % folds for index in range(len(texts)))
    if folds == LEAVE_ONE_OUT:
        return group_indices(range(len(texts)))
    return group_indices(_field(text, folds) for text in texts)


def group_indices(keys: Iterable[object]) -> list[list[int]]:
    groups: dict[object, list[int]] = {}
    for index, key in enumerate(keys):
        groups.setdefault(key, []).append(index)
    return list(groups.values())


def _field(text: Text, name: str) -> str:
    value = record_from_text(text).get(name)
    if value is None:
        raise InputError(f'The text "{text.id}" has no field "{name}" to choose its fold by.')
    return json.dumps(value, sort_keys=True)


def _sample(texts: list[Text], limit: Limit, rng: random.Random) -> list[Text]:
    """Sample texts or ballots, so that a larger sample holds all that a smaller one does."""

    def first(count: int, total: int) -> list[int]:
        return sorted(rng.sample(range(total), total)[:count])

    if limit.texts:
        texts = [texts[index] for index in first(limit.texts, len(texts))]
    if limit.ballots:
        ballots = [list(text.ballots.items()) for text in texts]
        kept = [dict(all_[n] for n in first(limit.ballots, len(all_))) for all_ in ballots]
        texts = [replace(text, ballots=few) for text, few in zip(texts, kept, strict=True)]
    return texts
