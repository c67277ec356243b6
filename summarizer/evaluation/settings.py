"""Everything that decides an experiment's result, apart from the texts."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from summarizer.errors import InputError
from summarizer.evaluation.measures import MEASURE_OPTIONS, MEASURES
from summarizer.messages import _, gettext_noop
from summarizer.methods.registry import METHODS, check_method, method_options
from summarizer.summary import Size, summary_length

PAPER_RATES = (0.05, 0.10, 0.15, 0.20, 0.25, 0.30)
MIN_SENTENCES = 5
LEAVE_ONE_OUT = "loo"
LEAD, RANDOM, CEILING = "lead", "random", "ceiling"  # the baselines of every table
HUMAN, REFERENCE = "human", "reference"  # a voter against the others, and the teacher's picks
UNITS = {
    "rate": gettext_noop("Rate"),
    "sentences": gettext_noop("Sentences"),
    "words": gettext_noop("Words"),
    "characters": gettext_noop("Characters"),
}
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
    """What a model may be trained on: a point of a learning curve, or another genre."""

    texts: int | None = None
    ballots: int | None = None  # of each text
    genre: str | None = None


NO_LIMIT = Limit()


class Run(NamedTuple):
    """One cross-validation: a row of the tables, or a point of a learning curve."""

    label: str
    method: str = ""  # if it is a built-in one
    lam: float | str | None = None
    limit: Limit = NO_LIMIT
    is_system: bool = False  # given to the experiment, or stored beside the texts


@dataclass(frozen=True, kw_only=True)
class Settings:
    methods: Sequence[str] = ()  # by default, all that the texts can train
    lambdas: Sequence[float | str] = ()  # a method that has a λ runs once for each
    folds: int | str = LEAVE_ONE_OUT  # or their number, or the field whose values are the folds
    rates: Sequence[float] = PAPER_RATES
    counts: Sequence[int] = ()  # summary lengths in sentences, in place of the rates
    words: Sequence[int] = ()  # or budgets of words
    characters: Sequence[int] = ()
    draws: int | None = None  # by default, each method's own
    seed: int = 0
    min_votes: int | None = None
    min_sentences: int = MIN_SENTENCES  # shorter texts are left out
    train_texts: Sequence[int] = ()  # the points of the two learning curves
    train_ballots: Sequence[int] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # for the methods that have them
    measures: Sequence[str] = ()  # those of the main table, from MEASURE_OPTIONS
    against: str = LEAD  # the row against which the others are tested, where a measure has it
    compare: Sequence[Sequence[str]] = ()  # further pairs of rows to test
    all_pairs: bool = False
    transfer: bool = False  # also train on each genre and test on each other
    stem: bool = False  # for ROUGE

    def __post_init__(self) -> None:
        for name in (own.name for own in fields(self) if isinstance(own.default, tuple)):
            if isinstance(value := getattr(self, name), str | int | float):
                raise InputError(f"{name} must be a list, such as [{value!r}].")
        if any(isinstance(pair, str) or len({*pair}) != 2 for pair in self.compare):
            raise InputError('compare must list pairs of two rows, such as [("crowd", "human")].')
        options = [MEASURES[name].option if name in MEASURES else name for name in self.measures]
        if unknown := [name for name in options if name not in MEASURE_OPTIONS]:
            known = ", ".join(MEASURE_OPTIONS)
            raise InputError(f"There is no measure {unknown[0]!r}; choose from {known}.")
        object.__setattr__(self, "measures", tuple(dict.fromkeys(options)))
        if bool(self.counts) + len({*(name for size in self.budgets for name in size.given)}) > 1:
            raise InputError("Give only one of counts, words and characters.")
        if isinstance(self.folds, int) and self.folds < 2:
            raise InputError("There must be at least 2 folds.")
        if min([self.min_sentences, *self.counts, *self.train_texts, *self.train_ballots]) < 1:
            raise InputError("Counts of sentences, texts and ballots must be at least 1.")
        if not (self.lengths(1) or self.budgets):
            raise InputError("Give at least one rate or count.")

    def check_options(self) -> None:
        """Refuse an unknown method or option. This imports the methods' modules."""
        known = set[str]().union(*map(method_options, self.methods or METHODS))
        if unused := {*self.options, *(["lam"] if self.lambdas else [])} - known:
            raise InputError(f"None of these methods has the option {', '.join(unused)}.")

    @property
    def sizes(self) -> list[str]:
        """Name the summary sizes: the tables' columns."""
        numbers = self.counts or self.words or self.characters
        return list(map(str, numbers)) or [f"{100 * rate:g}%" for rate in self.rates]

    @cached_property
    def budgets(self) -> list[Size]:
        return [
            *(Size(words=n) for n in self.words),
            *(Size(characters=n) for n in self.characters),
        ]

    @property
    def unit(self) -> str:
        """Name what the sizes count."""
        counted = {"sentences": self.counts, "words": self.words, "characters": self.characters}
        return next((unit for unit, sizes in counted.items() if sizes), "rate")

    def describe(self) -> dict[str, str]:
        """Give the settings in words, by name."""
        methods = self.methods or list(METHODS)
        draws = (f"{n} {m.draws:,}" for n, m in METHODS.items() if m.draws and n in methods)
        each = ", ".join(draws)
        described = {
            _("Methods"): ", ".join(methods),
            "λ": ", ".join(map(show_lambda, self.lambdas)),
            _(UNITS[self.unit]): ", ".join(self.sizes),
            _("Folds"): _("leave one text out") if self.folds == LEAVE_ONE_OUT else self.folds,
            _("Draws"): f"{self.draws:,}" if each and self.draws else each,
            _("Seed"): self.seed,
            _("Learning curves"): _("yes") if self.train_texts or self.train_ballots else "",
            _("Tested against"): "" if self.against == LEAD else self.against,
            _("All pairs tested"): _("yes") if self.all_pairs else "",
            _("Across genres"): _("yes") if self.transfer else "",
            _("Stemming for ROUGE"): _("yes") if self.stem else "",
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

    def runs(
        self, methods: Sequence[str], limits: Sequence[Limit] = (), trained: Sequence[str] = ()
    ) -> list[Run]:
        """Return the methods' runs, and those of the outside systems that are `trained` here."""
        runs = []
        for method in methods:
            if METHODS[method].has_lambda and self.lambdas:
                for lam in dict.fromkeys(self.lambdas):
                    runs.append(Run(f"{method} lambda={show_lambda(lam)}", method, lam))
            else:
                runs.append(Run(method, method))
        runs += [Run(name, is_system=True) for name in trained]
        learning = [run for run in runs if run.is_system or METHODS[run.method].needs_training]
        return runs + [run._replace(limit=limit) for run in learning for limit in limits]

    def training_options(self, run: Run) -> dict[str, Any]:
        accepted = method_options(run.method)
        options = {"seed": self.seed, "draws": self.draws, "min_votes": self.min_votes}
        options |= {key: value for key, value in self.options.items() if key in accepted}
        return options if run.lam is None else {**options, "lam": run.lam}
