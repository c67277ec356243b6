"""Nomoto's experiment, on any corpus: every method, cross-validated within each genre."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count, islice
from typing import Any, NamedTuple

import numpy as np

from summarizer import __version__
from summarizer.c45.tree import Tree
from summarizer.errors import InputError, NothingToLearnError
from summarizer.evaluation.crossfit import CrossFit
from summarizer.evaluation.measures import (
    MEASURES,
    PRECISION,
    Measures,
    abstract_measures,
    vote_measures,
)
from summarizer.evaluation.notes import Note, pool_notes
from summarizer.evaluation.plan import GenrePlan, fold_seconds, plan_genre
from summarizer.evaluation.results import Measured, Results, genre_results, pool_genres
from summarizer.evaluation.settings import CEILING, NO_LIMIT, Run, Settings
from summarizer.messages import _
from summarizer.methods.base import Scores
from summarizer.methods.registry import METHODS, train
from summarizer.runtime.checkpoints import checkpoint, counted
from summarizer.text import Text, by_genre, record_from_text
from summarizer.votes.counts import labels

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

    def __init__(self, texts: Iterable[Text], settings: Settings) -> None:
        settings.check_options()
        self._texts, self._settings = list(texts), settings
        self._genres = [plan_genre(*genre, settings) for genre in by_genre(self._texts).items()]
        self._methods = dict.fromkeys(r.method for g in self._genres for r in g.runs if r.method)
        if not self._methods:
            fault = _(
                "No text has %(count)d sentences or more and ballots or an abstract, "
                "so there is nothing to judge a summary by."
            )
            raise InputError(fault % {"count": settings.min_sentences})
        if settings.methods and self._methods.keys().isdisjoint(settings.methods):
            raise InputError(" ".join(f"{g.name}: {n}" for g in self._genres for n in g.notes))
        self._pieces: list[list[Step]] = []
        filled = PIECE_SECONDS
        for genre in self._genres:
            size = len(genre.texts), sum(map(len, genre.texts)), len(genre.folds)
            for run in genre.runs:
                seconds = fold_seconds(run, *size, settings.draws)
                for fold in genre.folds:
                    if filled >= PIECE_SECONDS:
                        self._pieces.append([])
                        filled = 0
                    self._pieces[-1].append(Step(genre, run, fold))
                    filled += seconds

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
            texts = [genre.texts[index] for index in held_out]
            scores, ranks_nothing = self._score(genre, run, held_out)
            pairs = counted(zip(texts, scores, strict=True), "", len(texts))
            measures = [self._measure(run, *pair) for pair in pairs]
            results.append({"ranks_nothing": ranks_nothing, "texts": measures})
            if run.method:
                on_model()
        return results

    def combine(self, pieces: Iterable[Sequence[StepResult]]) -> Results:
        """Make the results from what `run` returned for each piece, in their order."""
        settings, steps = self._settings, chain.from_iterable(pieces)
        results, measured = [], []
        for genre in self._genres:
            own, notes = _collect(genre, steps)
            results.append(
                genre_results(genre.name, genre.texts, genre.left_out, own, notes, settings)
            )
            measured.append(own)
        if len(measured) > 1:
            texts = [text for genre in self._genres for text in genre.texts]
            left_out = len(self._texts) - len(texts)
            pooled = pool_genres(measured)
            notes = pool_notes([note for genre in results for note in genre.coded_notes])
            dropped = (
                key[1]
                for own in measured
                for key in own
                if key not in pooled and key[2] == NO_LIMIT
            )
            if labels_left := ", ".join(dict.fromkeys(dropped)):
                notes.append(Note("not everywhere", {"methods": labels_left}))
            results.append(genre_results(None, texts, left_out, pooled, notes, settings))
        lines = (json.dumps(record_from_text(t), ensure_ascii=False) + "\n" for t in self._texts)
        return Results(
            version=__version__,
            corpus_sha256=hashlib.sha256("".join(lines).encode()).hexdigest(),
            settings=settings,
            draws={m: settings.draws or n for m in self._methods if (n := METHODS[m].draws)},
            sizes=settings.sizes,
            genres=results,
        )

    def _score(self, genre: GenrePlan, run: Run, held_out: list[int]) -> tuple[list[Scores], bool]:
        """Return a fold's scores, and whether its model ranks nothing. Equal scores are random."""
        texts = [genre.texts[index] for index in held_out]
        if run.label == CEILING:
            return [labels(text, self._settings.min_votes).astype(float) for text in texts], False
        if run.method:
            options = self._settings.training_options(run)
            crossfit = CrossFit(genre.texts, genre.fold_numbers, run.method, **options)
            with suppress(NothingToLearnError):
                model = crossfit.model(held_out[0], run.limit)
                return model.score_all(texts), model.ranks_nothing
        return [np.zeros(len(text)) for text in texts], bool(run.method)

    def _measure(self, run: Run, text: Text, scores: Scores) -> Measures:
        lengths = self._settings.lengths(len(text))
        measures = vote_measures(text, scores, lengths, self._settings.min_votes)
        if run.label == CEILING:
            return {PRECISION: measures[PRECISION]}
        if run.method and run.limit == NO_LIMIT:
            measures |= abstract_measures(text, scores, lengths)
        return measures


def _collect(genre: GenrePlan, steps: Iterator[StepResult]) -> tuple[Measured, list[Note]]:
    """Take a genre's steps, and return its measures, in the order of its texts, and its notes."""
    measured, notes = Measured(), list(genre.notes)
    for run in genre.runs:
        by_index, unranked = dict[int, Measures](), 0
        for fold, step in zip(genre.folds, islice(steps, len(genre.folds)), strict=True):
            by_index.update(zip(fold, step["texts"], strict=True))
            unranked += step["ranks_nothing"]
        texts = [by_index[index] for index in range(len(by_index))]
        for measure in MEASURES:
            if rows := [text[measure] for text in texts if measure in text]:
                measured[measure, run.label, run.limit] = np.array(rows, np.float64)
        if unranked and run.limit == NO_LIMIT:
            counts = {"blank": unranked, "folds": len(genre.folds)}
            notes.append(Note("unranked", {"method": run.label, **counts}))
    return measured, notes


def evaluate(
    texts: Iterable[Text],
    *,
    progress: Callable[[int, int], object] = lambda done, total: None,
    **options: Any,
) -> Results:
    """Run an experiment. The options are the fields of Settings; `progress` counts the models."""
    experiment = Experiment(texts, Settings(**options))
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
