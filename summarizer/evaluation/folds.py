"""Scoring each text of a genre with a model that never saw it."""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from summarizer.corpus.records import record_from_text
from summarizer.corpus.text import Text
from summarizer.evaluation.settings import LEAVE_ONE_OUT, Entry
from summarizer.methods import train
from summarizer.methods.base import NothingToLearnError, Scores

Folds = list[list[int]]  # each holds the indices of texts that are held out together


class Budget(NamedTuple):
    """How much of the training data a model may see: a point of a learning curve."""

    texts: int | None = None
    ballots: int | None = None  # of each text


class HeldOut(NamedTuple):
    scores: list[Scores]  # for each text
    blank_folds: int  # those whose model ranked nothing


def make_folds(texts: Sequence[Text], folds: int | str) -> Folds:
    groups: dict[object, list[int]] = {}
    for index, text in enumerate(texts):
        if folds == LEAVE_ONE_OUT:
            key: object = index
        else:
            key = index % folds if isinstance(folds, int) else _field(text, folds)
        groups.setdefault(key, []).append(index)
    return list(groups.values())


def _field(text: Text, name: str) -> str:
    value = record_from_text(text).get(name)
    if value is None:
        raise ValueError(f'The text "{text.id}" has no field "{name}" to choose its fold by.')
    return json.dumps(value, sort_keys=True)


def hold_out(
    texts: Sequence[Text],
    folds: Folds,
    entry: Entry,
    budget: Budget = Budget(),  # noqa: B008
    on_fold: Callable[[], object] = lambda: None,
) -> HeldOut:
    """Score each fold with a model of the others. One that cannot learn scores all the same."""
    scores: list[Scores] = [np.zeros(len(text)) for text in texts]
    blank = 0
    for fold in folds:
        held = set(fold)
        training = [text for index, text in enumerate(texts) if index not in held]
        rng = random.Random(f"{entry.options.get('seed')} {fold[0]}")
        try:
            model = train(_within(budget, training, rng), entry.method, **entry.options)
        except NothingToLearnError:
            blank += 1
        else:
            blank += model.ranks_nothing
            for index, found in zip(fold, model.score_all([texts[i] for i in fold]), strict=True):
                scores[index] = found
        on_fold()
    return HeldOut(scores, blank)


def _within(budget: Budget, texts: list[Text], rng: random.Random) -> list[Text]:
    """Sample texts or ballots, so that a larger budget holds all that a smaller one does."""

    def first(count: int, total: int) -> list[int]:
        return sorted(rng.sample(range(total), total)[:count])

    if budget.texts:
        texts = [texts[index] for index in first(budget.texts, len(texts))]
    if budget.ballots:
        ballots = [list(text.ballots.items()) for text in texts]
        kept = [dict(all_[n] for n in first(budget.ballots, len(all_))) for all_ in ballots]
        texts = [replace(text, ballots=few) for text, few in zip(texts, kept, strict=True)]
    return texts
