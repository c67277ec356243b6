"""Everything that decides an experiment's result, apart from the texts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from summarizer.methods import METHODS, method_options
from summarizer.summary import summary_length

PAPER_RATES = (0.05, 0.10, 0.15, 0.20, 0.25, 0.30)
LEAVE_ONE_OUT = "loo"
CURVES = {  # the usual points of the learning curves
    "train_texts": (2, 4, 8, 12, 16, 24, 32, 64, 128, 256, 512),
    "train_ballots": (1, 2, 3, 4, 5, 7, 10, 15, 20),
}


def read_lambda(typed: str) -> float | str:
    if typed.lower() == "auto":
        return "auto"
    if not 0.001 <= float(typed) <= 1e9:
        raise ValueError(f"λ must lie from 0.001 to 1e9, not {typed}.")
    return float(typed)


class Entry(NamedTuple):
    """A method with its options: one row of the tables."""

    label: str
    method: str
    options: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Settings:
    methods: Sequence[str] = ()  # by default, all that the texts can train
    lambdas: Sequence[float | str] = ()  # `mc` runs once for each
    folds: int | str = LEAVE_ONE_OUT  # or their number, or the field whose values are the folds
    rates: Sequence[float] = PAPER_RATES
    counts: Sequence[int] = ()  # summary lengths in sentences, in place of the rates
    draws: int | None = None  # by default, each method's own
    seed: int = 0
    min_votes: int | None = None
    min_sentences: int = 5  # shorter texts are left out
    train_texts: Sequence[int] = ()  # the points of the two learning curves
    train_ballots: Sequence[int] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # for the methods that have them

    def __post_init__(self) -> None:
        for name in ("methods", "lambdas", "rates", "counts", "train_texts", "train_ballots"):
            if isinstance(value := getattr(self, name), str | int | float):
                raise ValueError(f"{name} must be a list, such as [{value!r}].")
        if isinstance(self.folds, int) and self.folds < 2:
            raise ValueError("There must be at least 2 folds.")
        if min([self.min_sentences, *self.counts, *self.train_texts, *self.train_ballots]) < 1:
            raise ValueError("Counts of sentences, texts and ballots must be at least 1.")
        if not self.lengths(1):
            raise ValueError("Give at least one rate or count.")

    def check_options(self) -> None:
        """Refuse an unknown method or option. This loads the methods, which takes a moment."""
        known = set[str]().union(*map(method_options, self.methods or METHODS))
        if unused := {*self.options, *(["lam"] if self.lambdas else [])} - known:
            raise ValueError(f"None of these methods has the option {', '.join(unused)}.")

    @property
    def sizes(self) -> list[str]:
        """Name the summary sizes: the tables' columns."""
        return [str(count) for count in self.counts] or [f"{100 * r:g}%" for r in self.rates]

    def lengths(self, sentences: int) -> list[int]:
        by_count = [min(count, sentences) for count in self.counts]
        return by_count or [summary_length(sentences, rate) for rate in self.rates]

    def entries(self, methods: Sequence[str]) -> list[Entry]:
        common = {"seed": self.seed, "draws": self.draws, "min_votes": self.min_votes}
        entries = []
        for method in methods:
            own = method_options(method)
            options = common | {key: value for key, value in self.options.items() if key in own}
            if "lam" in own and self.lambdas:
                for lam in dict.fromkeys(self.lambdas):
                    label = f"{method} lambda={lam if isinstance(lam, str) else format(lam, 'g')}"
                    entries.append(Entry(label, method, options | {"lam": lam}))
            else:
                entries.append(Entry(method, method, options))
        return entries
