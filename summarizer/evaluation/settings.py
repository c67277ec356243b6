"""Everything that decides an experiment's result, apart from the texts."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from summarizer.errors import InputError
from summarizer.messages import _
from summarizer.methods.registry import METHODS, check_method, method_options
from summarizer.summary import summary_length

PAPER_RATES = (0.05, 0.10, 0.15, 0.20, 0.25, 0.30)
MIN_SENTENCES = 5
LEAVE_ONE_OUT = "loo"
LEAD, RANDOM, CEILING = "lead", "random", "ceiling"  # the baselines of every table
CURVES = {  # the usual points of the learning curves
    "train_texts": (2, 4, 8, 12, 16, 24, 32, 64, 128, 256, 512),
    "train_ballots": (1, 2, 3, 4, 5, 7, 10, 15, 20),
}


def read_lambda(typed: str) -> float | str:
    if typed.lower() == "auto":
        return "auto"
    with suppress(ValueError):
        if 0.001 <= float(typed) <= 1e9:
            return float(typed)
    raise InputError(f"λ must lie from 0.001 to 1e9, not {typed}.")


def show_lambda(lam: float | str) -> str:
    return lam if isinstance(lam, str) else f"{lam:g}"


class Limit(NamedTuple):
    """How much of the training data a model may see: a point of a learning curve."""

    texts: int | None = None
    ballots: int | None = None  # of each text


NO_LIMIT = Limit()


class Run(NamedTuple):
    """One cross-validation: a row of the tables, or a point of a learning curve."""

    label: str
    method: str = ""  # none for RANDOM and CEILING
    lam: float | str | None = None
    limit: Limit = NO_LIMIT


@dataclass(frozen=True, kw_only=True)
class Settings:
    methods: Sequence[str] = ()  # by default, all that the texts can train
    lambdas: Sequence[float | str] = ()  # a method that has a λ runs once for each
    folds: int | str = LEAVE_ONE_OUT  # or their number, or the field whose values are the folds
    rates: Sequence[float] = PAPER_RATES
    counts: Sequence[int] = ()  # summary lengths in sentences, in place of the rates
    draws: int | None = None  # by default, each method's own
    seed: int = 0
    min_votes: int | None = None
    min_sentences: int = MIN_SENTENCES  # shorter texts are left out
    train_texts: Sequence[int] = ()  # the points of the two learning curves
    train_ballots: Sequence[int] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # for the methods that have them

    def __post_init__(self) -> None:
        for name in ("methods", "lambdas", "rates", "counts", "train_texts", "train_ballots"):
            if isinstance(value := getattr(self, name), str | int | float):
                raise InputError(f"{name} must be a list, such as [{value!r}].")
        if isinstance(self.folds, int) and self.folds < 2:
            raise InputError("There must be at least 2 folds.")
        if min([self.min_sentences, *self.counts, *self.train_texts, *self.train_ballots]) < 1:
            raise InputError("Counts of sentences, texts and ballots must be at least 1.")
        if not self.lengths(1):
            raise InputError("Give at least one rate or count.")

    def check_options(self) -> None:
        """Refuse an unknown method or option. This imports the methods' modules."""
        known = set[str]().union(*map(method_options, self.methods or METHODS))
        if unused := {*self.options, *(["lam"] if self.lambdas else [])} - known:
            raise InputError(f"None of these methods has the option {', '.join(unused)}.")

    @property
    def sizes(self) -> list[str]:
        """Name the summary sizes: the tables' columns."""
        return [str(count) for count in self.counts] or [f"{100 * r:g}%" for r in self.rates]

    def describe(self) -> dict[str, str]:
        """Give the settings in words, by name. The sizes are left to the tables' columns."""
        methods = self.methods or list(METHODS)
        draws = (f"{n} {m.draws:,}" for n, m in METHODS.items() if m.draws and n in methods)
        each = ", ".join(draws)
        described = {
            _("Methods"): ", ".join(methods),
            "λ": ", ".join(map(show_lambda, self.lambdas)),
            _("Folds"): _("leave one text out") if self.folds == LEAVE_ONE_OUT else self.folds,
            _("Draws"): f"{self.draws:,}" if each and self.draws else each,
            _("Seed"): self.seed,
            _("Learning curves"): _("yes") if self.train_texts or self.train_ballots else "",
            _("Votes for a positive"): self.min_votes,
            _("Fewest sentences"): None
            if self.min_sentences == MIN_SENTENCES
            else self.min_sentences,
            **self.options,
        }
        return {name: str(value) for name, value in described.items() if value not in ("", None)}

    def lengths(self, sentences: int) -> list[int]:
        by_count = [min(count, sentences) for count in self.counts]
        return by_count or [summary_length(sentences, rate) for rate in self.rates]

    @property
    def compared_methods(self) -> list[str]:
        return list(dict.fromkeys(map(check_method, [LEAD, *(self.methods or METHODS)])))

    def limits(self, most_texts: int, most_ballots: int) -> list[Limit]:
        """Return the points of the learning curves that a genre is large enough for."""
        return [
            *(Limit(texts=n) for n in sorted({*self.train_texts}) if n <= most_texts),
            *(Limit(ballots=n) for n in sorted({*self.train_ballots}) if n <= most_ballots),
        ]

    def runs(self, methods: Sequence[str], limits: Sequence[Limit] = ()) -> list[Run]:
        runs = []
        for method in methods:
            if METHODS[method].has_lambda and self.lambdas:
                for lam in dict.fromkeys(self.lambdas):
                    runs.append(Run(f"{method} lambda={show_lambda(lam)}", method, lam))
            else:
                runs.append(Run(method, method))
        trained = [run for run in runs if METHODS[run.method].needs_training]
        return runs + [run._replace(limit=limit) for run in trained for limit in limits]

    def training_options(self, run: Run) -> dict[str, Any]:
        accepted = method_options(run.method)
        options = {"seed": self.seed, "draws": self.draws, "min_votes": self.min_votes}
        options |= {key: value for key, value in self.options.items() if key in accepted}
        return options if run.lam is None else {**options, "lam": run.lam}
