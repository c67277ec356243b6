"""The summarizers, by name. Each is a module with a `train` function that returns a Model."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from importlib import import_module
from inspect import signature
from typing import Any

from summarizer.corpus.text import Text
from summarizer.methods.base import Model
from summarizer.votes import has_votes

METHODS = ("lead", "luhn", "kupiec", "bse", "bagged", "bic", "mc", "crowd")
UNTRAINED = ("lead", "luhn")
NEEDS_NO_VOTES = (*UNTRAINED, "kupiec")  # which can learn from abstracts

# Settings that any method may be given; one that has no use for them ignores them.
COMMON = frozenset({"seed", "draws", "threads", "min_votes"})


def train(texts: Iterable[Text], method: str = "mc", **options: Any) -> Model:
    """Train a summarizer on texts, which are taken as one genre."""
    accepted = method_options(method)
    if unknown := sorted(options.keys() - accepted.keys() - COMMON):
        raise TypeError(f"The method {method} has no option {', '.join(unknown)}.")
    given = {key: value for key, value in options.items() if key in accepted and value is not None}
    model: Model = import_module(f"{__name__}.{method}").train(list(texts), **given)
    return model


def check_method(method: str) -> str:
    if method not in METHODS:
        guess = "".join(f" Did you mean {name}?" for name in get_close_matches(method, METHODS, 1))
        raise ValueError(f"There is no method {method!r}; choose from {', '.join(METHODS)}.{guess}")
    return method


def method_options(method: str) -> dict[str, Any]:
    """Return a method's own options with their defaults."""
    parameters = signature(import_module(f"{__name__}.{check_method(method)}").train).parameters
    return {name: parameter.default for name, parameter in parameters.items() if name != "texts"}


def default_method(texts: Sequence[Text]) -> str:
    """Name the best method that these texts can train."""
    if has_votes(texts):
        return "crowd"
    return "kupiec" if any(text.abstract for text in texts) else "luhn"
