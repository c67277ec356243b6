"""Which models an experiment trains on a genre, and roughly how long that takes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from summarizer.evaluation.crossfit import make_folds
from summarizer.evaluation.notes import SIMULATED, Note
from summarizer.evaluation.settings import (
    CEILING,
    HUMAN,
    LEAVE_ONE_OUT,
    NO_LIMIT,
    RANDOM,
    Limit,
    Run,
    Settings,
)
from summarizer.evaluation.systems import System, is_trainable, stored_scores
from summarizer.language.fingerprints import fingerprint
from summarizer.methods.registry import METHODS
from summarizer.text import Text
from summarizer.votes.counts import voted

MEASURING_SECONDS = 1.2e-3  # for each text in each run
TOKENIZING_SECONDS = 150e-6  # for each sentence, once
USUAL_FOLDS, USUAL_BALLOTS = 5, 7  # where only the texts could tell


@dataclass
class GenrePlan:
    name: str
    texts: list[Text]
    left_out: int
    folds: list[list[int]]  # the indices of each one's texts
    runs: list[Run] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @cached_property
    def fold_numbers(self) -> list[int]:
        """Each text's fold, numbered by the index of that fold's first text."""
        firsts = {index: fold[0] for fold in self.folds for index in fold}
        return [firsts[index] for index in range(len(self.texts))]

    def folds_of(self, run: Run) -> list[list[int]]:
        """A model of another genre scores all the texts at once."""
        return self.folds if run.limit.genre is None else [list(range(len(self.texts)))]


def plan_genres(
    genres: Mapping[str, list[Text]], settings: Settings, systems: Mapping[str, System]
) -> list[GenrePlan]:
    plans = [_plan_genre(name, members, settings, systems) for name, members in genres.items()]
    judged = [plan for plan in plans if plan.texts]
    trained = [name for name, system in systems.items() if is_trainable(system)]
    for plan in judged if settings.transfer else []:
        for other in (other for other in judged if other is not plan):
            has_votes = bool(other.texts[0].ballots)
            methods = [
                m for m in settings.compared_methods if has_votes or not METHODS[m].needs_votes
            ]
            runs = settings.runs(methods, [Limit(genre=other.name)], trained)
            plan.runs += [run for run in runs if run.limit != NO_LIMIT]
        if all(run.limit.genre is None for run in plan.runs):
            plan.notes.append(Note("no transfer"))
    return plans


def _plan_genre(
    name: str, members: list[Text], settings: Settings, systems: Mapping[str, System]
) -> GenrePlan:
    """Choose a genre's texts, folds and runs. Its votes judge it, or if it has none, abstracts."""
    long_enough = [text for text in members if len(text) >= settings.min_sentences]
    texts = voted(long_enough) or [text for text in long_enough if text.abstract.strip()]
    plan = GenrePlan(name, texts, len(members) - len(texts), make_folds(texts, settings.folds))
    if not texts:
        plan.notes.append(Note("no texts"))
        return plan
    plan.notes += _warnings(texts)
    has_votes, methods = bool(texts[0].ballots), settings.compared_methods
    trained = [name for name, system in systems.items() if is_trainable(system)]
    stored = (name for text in texts for name in stored_scores(text))
    fixed = [name for name in dict.fromkeys([*systems, *stored]) if name not in trained]
    if len(plan.folds) < 2:
        impossible = [method for method in methods if METHODS[method].needs_training]
        impossible, trained, cause = impossible + trained, [], "single fold"
    else:
        impossible = [method for method in methods if METHODS[method].needs_votes and not has_votes]
        cause = "no ballots"
    if impossible:
        plan.notes.append(Note(cause, {"methods": ", ".join(impossible)}))
    methods = [method for method in methods if method not in impossible]
    limits = []
    if has_votes and (trained or any(METHODS[method].needs_training for method in methods)):
        limits = _curve_limits(plan, settings)
    elif settings.train_texts or settings.train_ballots:
        plan.notes.append(Note("no curves"))
    plan.runs = settings.runs(methods, limits, trained) + [Run(n, is_system=True) for n in fixed]
    plan.runs += [Run(HUMAN), Run(RANDOM), Run(CEILING)] * has_votes
    return plan


def _curve_limits(plan: GenrePlan, settings: Settings) -> list[Limit]:
    most_texts = len(plan.texts) - min(map(len, plan.folds))
    most_ballots = max(len(text.ballots) for text in plan.texts)
    limits = settings.limits(most_texts, most_ballots)
    if len(limits) < len({*settings.train_texts}) + len({*settings.train_ballots}):
        plan.notes.append(Note("short curves", {"texts": most_texts, "ballots": most_ballots}))
    return limits


def _warnings(texts: Sequence[Text]) -> Iterator[Note]:
    if any(text.simulated_annotators for text in texts):
        yield SIMULATED
    if copies := len(texts) - len({fingerprint(*text.sentences) for text in texts}):
        yield Note("repeats", {"count": copies})


def fold_seconds(run: Run, texts: int, sentences: int, folds: int, draws: int | None) -> float:
    """Estimate the time for one fold of a run. Scoring a sentence counts as training on it."""
    held_out, seconds = texts / folds, 0.0
    if method := METHODS.get(run.method):
        training = (run.limit.texts or texts - held_out) if method.needs_training else 0
        seconds = method.training_seconds((training + held_out) * sentences / texts, draws)
    return seconds + held_out * MEASURING_SECONDS


def estimate_seconds(genres: Iterable[tuple[int, int]], settings: Settings) -> float:
    """Estimate an experiment's time on one core, from each genre's voted texts and sentences."""
    total, genres = 0.0, [(texts, sentences) for texts, sentences in genres if texts]
    for texts, sentences in genres:
        by_name = texts if settings.folds == LEAVE_ONE_OUT else USUAL_FOLDS
        folds = min(texts, settings.folds if isinstance(settings.folds, int) else by_name)
        limits = settings.limits(texts - texts // folds, USUAL_BALLOTS)
        for run in [*settings.runs(settings.compared_methods, limits), Run(RANDOM), Run(CEILING)]:
            is_whole = run.method and run.limit == NO_LIMIT and METHODS[run.method].needs_training
            models = folds + (len(genres) - 1 if settings.transfer and is_whole else 0)
            total += models * fold_seconds(run, texts, sentences, folds, settings.draws)
        total += sentences * TOKENIZING_SECONDS
    return total
