"""The methods, with what each needs and offers. A method's module is imported only to use it."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from difflib import get_close_matches
from importlib import import_module
from inspect import signature
from types import ModuleType
from typing import Any

from summarizer.errors import InputError
from summarizer.messages import gettext_noop
from summarizer.methods.base import Model, Origin
from summarizer.text import Text
from summarizer.votes.counts import has_votes

VOTES, ABSTRACTS = ("votes",), ("abstracts",)
COMMON_OPTIONS = {"seed", "draws", "threads", "min_votes"}  # ignored by a method that lacks them
MC, CROWD = gettext_noop("Nomoto's model (mc)"), gettext_noop("Our model (crowd)")
PRETRAINED = gettext_noop("Built-in model (pretrained)")
UNTRAINED = "pretrained"  # the method to use where there is nothing to learn from
DRAW_SECONDS = 0.4e-6  # to grow one C4.5 tree, for each training sentence
LIVE_SENTENCES = 25_000  # about the most that a live ranking's five folds are trained on
SCORING_SECONDS = 60e-6  # to score one sentence of a live ranking, and store it


def live_draws(sentences: float) -> int:
    """Return how many trees a live ranking grows on so many sentences: 400 up to 3,000."""
    return min(max(round(1_200_000 / max(sentences, 1)), 200), 400)


@dataclass(frozen=True)
class Method:
    module: str  # in this package; its `train(texts, *, options)` returns a Model
    learns_from: tuple[str, ...] = ()  # any one of these is enough
    _: KW_ONLY
    title: str = ""  # for pages, where its name says too little
    version: int = 1  # raise it when the scores change, so that stored rankings are rebuilt
    live: bool = False  # whether the site keeps its rankings up to date
    has_posterior: bool = False
    has_trees: bool = False
    has_lambda: bool = False
    draws: int = 0  # by default, if it resamples
    cost: tuple[float, float] = (0, 20e-6)  # CPU seconds for each model, and for each sentence

    @property
    def name(self) -> str:
        return self.module.rpartition(".")[2]

    @property
    def needs_training(self) -> bool:
        return bool(self.learns_from)

    @property
    def needs_votes(self) -> bool:
        return self.learns_from == VOTES

    def training_seconds(self, sentences: float, draws: int | None = None) -> float:
        """Estimate the time on one core, to within a factor of two or three."""
        trees = (draws or self.draws) if self.draws else 0
        return self.cost[0] + sentences * (self.cost[1] + trees * DRAW_SECONDS)

    def live_seconds(self, sentences: float) -> float:
        """Estimate a genre's live rankings likewise. All folds cost about as much as one model."""
        sample = min(sentences, LIVE_SENTENCES)
        return self.training_seconds(sample, live_draws(sample)) + sentences * SCORING_SECONDS


METHODS = {
    method.name: method
    for method in (
        Method("lead"),
        Method("luhn"),
        Method("lexrank", cost=(0, 40e-6)),
        Method("textrank", cost=(0, 40e-6)),
        Method("pretrained", title=PRETRAINED),
        Method("kupiec", VOTES + ABSTRACTS, cost=(0, 12e-6)),
        Method("nomoto.bse", VOTES, has_trees=True),
        Method("nomoto.bagged", VOTES, has_trees=True, draws=5000),
        Method("nomoto.bic", VOTES, has_trees=True, draws=5000),
        Method(
            "nomoto.mc",
            VOTES,
            title=MC,
            version=2,
            live=True,
            has_trees=True,
            has_lambda=True,
            draws=20_000,
        ),
        Method(
            "crowd",
            VOTES,
            title=CROWD,
            version=2,
            live=True,
            has_posterior=True,
            cost=(0.15, 450e-6),
        ),
    )
}


def train(texts: Iterable[Text], method: str = "mc", **options: Any) -> Model:
    """Train a summarizer on texts, which are taken as one genre."""
    accepted = method_options(method)
    if unknown := sorted(options.keys() - accepted - COMMON_OPTIONS):
        raise TypeError(f"The method {method} has no option {', '.join(unknown)}.")
    given = {key: value for key, value in options.items() if key in accepted and value is not None}
    function, texts = method_module(method).train, list(texts)
    model: Model = function(texts, **given)
    settings = {**(function.__kwdefaults__ or {}), **given}
    settings.pop("threads", None)  # it changes no score
    return model.with_origin(Origin(method, settings, texts if METHODS[method].learns_from else ()))


def check_method(method: str) -> str:
    if method not in METHODS:
        guess = "".join(f" Did you mean {name}?" for name in get_close_matches(method, METHODS, 1))
        raise InputError(f"There is no method {method!r}; choose from {', '.join(METHODS)}.{guess}")
    return method


def method_options(method: str) -> set[str]:
    """Name a method's options. This imports its module."""
    return signature(method_module(method).train).parameters.keys() - {"texts"}


def live_methods() -> list[str]:
    return [name for name, method in METHODS.items() if method.live]


def default_method(texts: Sequence[Text]) -> str:
    """Name the best method that these texts can train."""
    if has_votes(texts):
        return "crowd"
    return "kupiec" if any(text.abstract for text in texts) else UNTRAINED


def method_module(method: str, *, to_restore: bool = False) -> ModuleType:
    """Nomoto's methods share one saved form, which needs no numba."""
    entry = METHODS[check_method(method)]
    name = "nomoto.saved" if to_restore and entry.has_trees else entry.module
    return import_module(f"{__package__}.{name}")
