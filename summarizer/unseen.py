"""Scoring texts that may themselves be among the training texts."""

from collections.abc import Sequence
from typing import Any

from summarizer.corpus.text import Text
from summarizer.methods import UNTRAINED, train
from summarizer.methods.base import Scores

FOLDS = 5


def score_unseen(
    texts: Sequence[Text], training: Sequence[Text], method: str, **options: Any
) -> list[Scores]:
    """Score each text with a model that saw neither its votes nor its abstract.

    A text is recognised by its wording, so a plain copy of a training text counts as that text.
    """
    wordings = [] if method in UNTRAINED else list(map(wording_of, training))
    known, folds = set(wordings), dict[str, int]()
    groups: dict[int | None, list[int]] = {}
    for index, wording in enumerate(map(wording_of, texts)):
        fold = folds.setdefault(wording, len(folds) % FOLDS) if wording in known else None
        groups.setdefault(fold, []).append(index)
    scores: dict[int, Scores] = {}
    for fold, indices in groups.items():
        others = [t for t, w in zip(training, wordings, strict=False) if folds.get(w, -1) != fold]
        model = train(others, method, **options)
        scores.update(zip(indices, model.score_all([texts[i] for i in indices]), strict=True))
    return [scores[index] for index in range(len(texts))]


def wording_of(text: Text) -> str:
    return "".join("".join(text.sentences).split())
