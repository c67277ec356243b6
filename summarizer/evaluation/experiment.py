"""Nomoto's experiment, on any corpus: every method, cross-validated within each genre."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain, count, islice
from typing import Any, NamedTuple

import numpy as np

from summarizer import __version__
from summarizer.c45.tree import Tree
from summarizer.errors import InputError, NothingToLearnError
from summarizer.evaluation.crossfit import training_texts
from summarizer.evaluation.judging import Judge, Measures
from summarizer.evaluation.measures import LENGTHS, MEASURES, PRECISION, WORDS
from summarizer.evaluation.notes import Note, pool_notes
from summarizer.evaluation.plan import GenrePlan, fold_seconds, plan_genres
from summarizer.evaluation.results import Measured, Results, genre_results, pool_genres
from summarizer.evaluation.settings import CEILING, HUMAN, NO_LIMIT, RANDOM, Run, Settings
from summarizer.evaluation.systems import System, check_system, stored_scores, system_scores
from summarizer.language.fingerprints import fingerprint
from summarizer.messages import _
from summarizer.methods.base import Scores
from summarizer.methods.registry import METHODS, train
from summarizer.methods.saving import corpus_hash
from summarizer.runtime.checkpoints import checkpoint, counted
from summarizer.text import Text, by_genre

KEPT_JUDGES = 500
PIECE_SECONDS = 0.25  # quicker steps are grouped, since a task queue takes some 20 ms for a piece

StepResult = dict[str, Any]  # "ranks_nothing", and "texts": the measures of each held-out text


class Step(NamedTuple):
    """One fold of one run."""

    genre: GenrePlan
    run: Run
    held_out: list[int]


class Experiment:
    """An evaluation in pieces, which may run in any order and in any process.

    The same texts and settings always give the same pieces.
    """

    def __init__(
        self, texts: Iterable[Text], settings: Settings, systems: Mapping[str, System] | None = None
    ) -> None:
        settings.check_options()
        if not isinstance(systems or {}, Mapping):
            raise InputError('systems must give each its name, as in {"mine": scores_by_id}.')
        self._texts, self._settings, self._systems = list(texts), settings, dict(systems or {})
        self._genres = plan_genres(by_genre(self._texts), settings, self._systems)
        self._judged = {genre.name: genre.texts for genre in self._genres}
        self._judge = lru_cache(KEPT_JUDGES)(lambda g, at: Judge(self._judged[g][at], settings))
        self._methods = dict.fromkeys(r.method for g in self._genres for r in g.runs if r.method)
        if not self._methods:
            fault = _(
                "No text has %(count)d sentences or more and ballots or an abstract, "
                "so there is nothing to judge a summary by."
            )
            raise InputError(fault % {"count": settings.min_sentences})
        if settings.methods and self._methods.keys().isdisjoint(settings.methods):
            raise InputError(" ".join(f"{g.name}: {n}" for g in self._genres for n in g.notes))
        for name, system in self._systems.items():
            check_system(name, system, list(chain(*self._judged.values())))
        self._check_rows()
        self._pieces: list[list[Step]] = []
        filled = PIECE_SECONDS
        for genre in self._genres:
            size = len(genre.texts), sum(map(len, genre.texts)), len(genre.folds)
            for run in genre.runs:
                seconds = fold_seconds(run, *size, settings.draws)
                for fold in genre.folds_of(run):
                    if filled >= PIECE_SECONDS:
                        self._pieces.append([])
                        filled = 0
                    self._pieces[-1].append(Step(genre, run, fold))
                    filled += seconds

    def _check_rows(self) -> None:
        rows = dict.fromkeys(run.label for genre in self._genres for run in genre.runs)
        for name in (self._settings.against, *chain(*self._settings.compare)):
            if name not in rows:
                message = _('There is no row "%(name)s" to compare; the rows are: %(rows)s.')
                raise InputError(message % {"name": name, "rows": ", ".join(rows)})

    def __len__(self) -> int:
        return len(self._pieces)

    @property
    def model_count(self) -> int:
        return sum(bool(step.run.method) for piece in self._pieces for step in piece)

    def run(self, piece: int, on_model: Callable[[], object] = lambda: None) -> list[StepResult]:
        """Run a piece, counting from 0. The result can be stored as JSON."""
        results = []
        for genre, run, held_out in self._pieces[piece]:
            checkpoint()
            scores, ranks_nothing = self._score(genre, run, held_out)
            pairs = counted(zip(held_out, scores, strict=True), "", len(held_out))
            measures = [_measure(run, self._judge(genre.name, at), own) for at, own in pairs]
            results.append({"ranks_nothing": ranks_nothing, "texts": measures})
            if run.method:
                on_model()
        return results

    def combine(self, pieces: Iterable[Sequence[StepResult]]) -> Results:
        """Make the results from what `run` returned for each piece, in their order."""
        settings, steps = self._settings, chain.from_iterable(pieces)
        stored = {r.label for g in self._genres for r in g.runs if r.is_system} - {*self._systems}
        results, measured = [], []
        for genre in self._genres:
            own, notes = _collect(genre, steps)
            notes += _partial_notes(own)
            results.append(
                genre_results(genre.name, genre.texts, genre.left_out, own, notes, settings)
            )
            measured.append((len(genre.texts), own))
        if len(measured) > 1:
            texts = list(chain(*self._judged.values()))
            left_out = len(self._texts) - len(texts)
            pooled = pool_genres(measured, stored)
            notes = pool_notes([note for genre in results for note in genre.coded_notes])
            kept = {key[1] for key in pooled}
            rows = (key[1] for _texts, own in measured for key in own if key[2] == NO_LIMIT)
            if labels_left := ", ".join(row for row in dict.fromkeys(rows) if row not in kept):
                notes.append(Note("not everywhere", {"methods": labels_left}))
            notes += _partial_notes(pooled)
            results.append(genre_results(None, texts, left_out, pooled, notes, settings))
        return Results(
            version=__version__,
            corpus_sha256=corpus_hash(self._texts),
            settings=settings,
            draws={m: settings.draws or n for m in self._methods if (n := METHODS[m].draws)},
            sizes=settings.sizes,
            genres=results,
        )

    def _score(
        self, genre: GenrePlan, run: Run, held_out: list[int]
    ) -> tuple[Sequence[Scores | None], bool]:
        """Return a fold's scores, and whether its model ranks nothing. Equal scores are random."""
        texts = [genre.texts[index] for index in held_out]
        training = partial(self._training, genre, run, held_out[0])
        if run.label in self._systems:
            return system_scores(run.label, self._systems[run.label], texts, training), False
        if run.is_system:
            return [stored_scores(text).get(run.label) for text in texts], False
        if run.label == CEILING:
            return [self._judge(genre.name, at).labels.astype(float) for at in held_out], False
        if run.method:
            with suppress(NothingToLearnError):
                model = train(training(), run.method, **self._settings.training_options(run))
                return model.score_all(texts), model.ranks_nothing
        return [np.zeros(len(text)) for text in texts], bool(run.method)

    def _training(self, genre: GenrePlan, run: Run, fold: int) -> list[Text]:
        if run.limit.genre is None:
            seed = self._settings.seed
            return training_texts(genre.texts, genre.fold_numbers, fold, run.limit, seed)
        tested = {fingerprint(*text.sentences) for text in genre.texts}  # two corpora may overlap
        return [t for t in self._judged[run.limit.genre] if fingerprint(*t.sentences) not in tested]


def _measure(run: Run, judge: Judge, scores: Scores | None) -> Measures:
    if scores is None:
        return {}
    if run.label == HUMAN:
        return judge.human()
    measures = judge.by_votes(scores)
    if run.limit != NO_LIMIT and run.limit.genre is None:
        return {PRECISION: measures[PRECISION]}
    if run.label == CEILING:
        return {name: measures[name] for name in (PRECISION, *LENGTHS)}
    return measures if run.label == RANDOM else measures | judge.by_wording(scores)


def _partial_notes(measured: Measured) -> Iterator[Note]:
    for (measure, label, limit), table in measured.items():
        covered = int(np.count_nonzero(table[:, 0]))
        if (measure, limit) == (WORDS, NO_LIMIT) and covered < len(table):
            yield Note("partial", {"method": label, "covered": covered, "texts": len(table)})


def _collect(genre: GenrePlan, steps: Iterator[StepResult]) -> tuple[Measured, list[Note]]:
    """Take a genre's steps, and return its measures, in the order of its texts, and its notes."""
    by_measure, notes = {name: Measured() for name in MEASURES}, list(genre.notes)
    for run in genre.runs:
        folds, unranked = genre.folds_of(run), 0
        for fold, step in zip(folds, islice(steps, len(folds)), strict=True):
            unranked += step["ranks_nothing"]
            for index, measures in zip(fold, step["texts"], strict=True):
                for name, values in measures.items():
                    tables, key = by_measure[name], (name, run.label, run.limit)
                    if key not in tables:
                        tables[key] = np.zeros((len(genre.texts), len(values)))
                    tables[key][index] = values
        if unranked and run.limit == NO_LIMIT:
            counts = {"blank": unranked, "folds": len(genre.folds)}
            notes.append(Note("unranked", {"method": run.label, **counts}))
    return {key: table for own in by_measure.values() for key, table in own.items()}, notes


def evaluate(
    texts: Iterable[Text],
    *,
    systems: Mapping[str, System] | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
    **options: Any,
) -> Results:
    """Run an experiment. The options are the fields of Settings; `progress` counts the models.

    Each of `systems` is a mapping from a text's id to its scores, a function from a text to them,
    or an object with `fit(texts)` and `score(text)`. Those stored beside the texts are added.
    """
    experiment = Experiment(texts, Settings(**options), systems)
    done, total = count(1), experiment.model_count
    progress(0, total)
    return experiment.combine(
        experiment.run(piece, lambda: progress(next(done), total))
        for piece in range(len(experiment))
    )


def example_trees(texts: Iterable[Text], seed: int) -> dict[str, list[Tree]]:
    """Return the plain tree and `mc`'s first of each genre that has votes."""
    trees = {}
    for genre, members in by_genre(texts).items():
        with suppress(NothingToLearnError):
            trees[genre] = [train(members, m, seed=seed, draws=1).tree() for m in ("bse", "mc")]
    return trees
