"""The summarizers, by name. Each is a module with a `train` function that returns a Model."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from inspect import signature
from typing import Any

from summarizer.corpus.text import Text
from summarizer.methods.base import Model

METHODS = ("lead", "mc")

# Settings that any method may be given; one that has no use for them ignores them.
COMMON = frozenset({"seed", "draws", "threads", "min_votes"})


def train(texts: Iterable[Text], method: str = "mc", **options: Any) -> Model:
    """Train a summarizer on texts, which are taken as one genre."""
    accepted = method_options(method)
    if unknown := sorted(options.keys() - accepted - COMMON):
        raise TypeError(f"The method {method} has no option {', '.join(unknown)}.")
    given = {key: value for key, value in options.items() if key in accepted and value is not None}
    model: Model = import_module(f"{__name__}.{method}").train(list(texts), **given)
    return model


def method_options(method: str) -> set[str]:
    """Return the names of a method's own options."""
    if method not in METHODS:
        guess = "".join(f" Did you mean {name}?" for name in get_close_matches(method, METHODS, 1))
        raise ValueError(f"There is no method {method!r}; choose from {', '.join(METHODS)}.{guess}")
    return set(signature(import_module(f"{__name__}.{method}").train).parameters) - {"texts"}
