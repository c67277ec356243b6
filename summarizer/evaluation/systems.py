"""Outside systems: scores from elsewhere, which are judged like a method's and are never votes."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from summarizer.errors import InputError
from summarizer.evaluation.settings import CEILING, HUMAN, RANDOM, REFERENCE
from summarizer.messages import _, quoted
from summarizer.methods.base import Model, Scores
from summarizer.methods.registry import METHODS
from summarizer.tables import one_line
from summarizer.text import Text

MAX_NAME = 100


class Trainable(Protocol):
    def fit(self, texts: list[Text], /) -> Any:
        """Learn from texts. The object, or what this returns, then has `score(text)`."""


System = Mapping[str, ArrayLike] | Callable[[Text], ArrayLike] | Model | Trainable


def check_system_name(name: str) -> str:
    if not isinstance(name, str) or not 0 < len(name.strip()) <= MAX_NAME or one_line(name) != name:
        raise InputError(_("Give the system a name of 1 to 100 characters, on one line."))
    if _is_taken(name):
        message = _('"%(name)s" is the name of a built-in row. Give the system another.')
        raise InputError(message % {"name": name})
    return name.strip()


def _is_taken(name: str) -> bool:
    return name.strip().partition(" lambda=")[0] in (*METHODS, HUMAN, REFERENCE, RANDOM, CEILING)


def check_system(name: str, system: System, texts: Sequence[Text]) -> None:
    """Refuse, before anything is trained, what can be seen to fail on these texts."""
    check_system_name(name)
    if not isinstance(system, Mapping):
        if not is_trainable(system):
            _scoring_function(name, system)
        return
    if shared := [key for key, count in Counter(text.id for text in texts).items() if count > 1]:
        message = _("%(name)s gives scores by id, but several texts share an id: %(texts)s.")
        raise InputError(message % {"name": name, "texts": quoted(shared)})
    if missing := [text.id for text in texts if text.id not in system]:
        message = _("%(name)s has no scores for these texts: %(texts)s.")
        raise InputError(message % {"name": name, "texts": quoted(missing)})
    for text in texts:
        _checked(name, text, system[text.id])


def is_trainable(system: System) -> bool:
    return callable(getattr(system, "fit", None))


def system_scores(
    name: str, system: System, texts: Sequence[Text], training: Callable[[], Iterable[Text]]
) -> list[Scores]:
    """Score texts. A system with `fit` is copied first, so that no fold learns from another."""
    if isinstance(system, Mapping):
        return [_checked(name, text, system[text.id]) for text in texts]
    if is_trainable(system):
        copy: Any = deepcopy(system)
        fitted = copy.fit([_for_training(text) for text in training()])
        system = fitted if callable(getattr(fitted, "score", fitted)) else copy
    score = _scoring_function(name, system)
    return [_checked(name, text, score(_for_scoring(text))) for text in texts]


def stored_scores(text: Text) -> dict[str, Scores]:
    """Return what is stored beside a text, by its row, unless the sentences have changed since."""
    found = {
        f"{name} (outside)" if _is_taken(name) else name: _checked(name, text, scores)
        for name, scores in text.system_scores.items()
        if len(scores) == len(text)
    }
    if text.reference and max(text.reference) < len(text):
        found[REFERENCE] = np.isin(np.arange(len(text)), text.reference).astype(np.float64)
    return found


def _scoring_function(name: str, system: Any) -> Callable[[Text], ArrayLike]:
    function: Callable[[Text], ArrayLike] = getattr(system, "score", system)
    if not callable(function):
        raise InputError(
            f"The system {name} must be a mapping from ids to scores, a function from a text to "
            f"its scores, or have fit(texts) and score(text). It is a {type(system).__name__}."
        )
    return function


def _for_training(text: Text) -> Text:
    return deepcopy(replace(text, reference=[], reference_notes={}, system_scores={}))


def _for_scoring(text: Text) -> Text:
    """Build it from what may be seen, so that a field added to Text stays out."""
    shown = ("paragraphs", "language", "id", "title", "genre", "headings", "extra")
    return Text(**deepcopy({name: getattr(text, name) for name in shown}))


def _checked(name: str, text: Text, given: ArrayLike) -> Scores:
    named = {"name": name, "text": text.id}
    try:
        scores = np.array(given, np.float64)
    except (TypeError, ValueError, OverflowError):
        scores = np.array(np.nan)
    if scores.ndim != 1 or not np.isfinite(scores).all():
        message = _('%(name)s must give the text "%(text)s" a list of finite numbers.')
        raise InputError(message % named)
    if len(scores) != len(text):
        message = _('%(name)s must score each sentence of "%(text)s": %(length)d, not %(given)d.')
        raise InputError(message % (named | {"given": len(scores), "length": len(text)}))
    return scores
