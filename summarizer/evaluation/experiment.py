"""Nomoto's experiment, on any corpus: every method, cross-validated within each genre."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from summarizer import __version__
from summarizer.corpus.jsonl import corpus_lines
from summarizer.corpus.text import SIMULATED, Text, by_genre
from summarizer.evaluation.folds import Budget, Folds, hold_out, make_folds
from summarizer.evaluation.judging import PRECISION, Judged, by_abstracts, by_votes
from summarizer.evaluation.results import (
    CEILING,
    LEAD,
    RANDOM,
    GenreResults,
    Results,
    Row,
    count_corpus,
    make_rows,
)
from summarizer.evaluation.settings import Entry, Settings
from summarizer.messages import _
from summarizer.methods import METHODS, NEEDS_NO_VOTES, UNTRAINED, method_options
from summarizer.unseen import wording_of
from summarizer.votes import labels, voted

Progress = Callable[[int, int], object]  # told of the trainings done, and their total


class Key(NamedTuple):
    measure: str
    label: str
    budget: Budget = Budget()


@dataclass
class Genre:
    name: str | None
    texts: list[Text]
    left_out: int
    folds: Folds = field(default_factory=list)
    runs: list[tuple[Entry, Budget]] = field(default_factory=list)
    judged: dict[Key, Judged] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def evaluate(
    texts: Iterable[Text], *, progress: Progress = lambda done, total: None, **options: Any
) -> Results:
    """Run an experiment. The options are the fields of Settings."""
    settings, corpus = Settings(**options), list(texts)
    settings.check_options()
    genres = [_plan(name, members, settings) for name, members in by_genre(corpus).items()]
    _check(genres, settings)
    total, done = sum(len(genre.folds) * len(genre.runs) for genre in genres), count(1)
    progress(0, total)
    for genre in genres:
        _run(genre, settings, lambda: progress(next(done), total))
    methods = {
        entry.method: method_options(entry.method) for g in genres for entry, _budget in g.runs
    }
    if len(genres) > 1:
        genres.append(_pool(genres))
    return Results(
        version=__version__,
        corpus_sha256=hashlib.sha256("".join(corpus_lines(corpus)).encode()).hexdigest(),
        settings=settings,
        draws={m: settings.draws or own["draws"] for m, own in methods.items() if "draws" in own},
        sizes=settings.sizes,
        genres=[_summarize(genre, settings) for genre in genres],
    )


def _plan(name: str, members: list[Text], settings: Settings) -> Genre:
    """Choose a genre's texts, folds and runs. Its votes judge it, or if it has none, abstracts."""
    long_enough = [text for text in members if len(text) >= settings.min_sentences]
    texts = voted(long_enough) or [text for text in long_enough if text.abstract.strip()]
    genre = Genre(name, texts, len(members) - len(texts), make_folds(texts, settings.folds))
    if not texts:
        genre.notes.append(_("No text is long enough and has ballots or an abstract."))
        return genre
    genre.notes += _cautions(texts)
    has_votes = bool(texts[0].ballots)
    possible = UNTRAINED if len(genre.folds) < 2 else METHODS if has_votes else NEEDS_NO_VOTES
    wanted = dict.fromkeys([LEAD, *(settings.methods or METHODS)])
    if missing := [method for method in wanted if method not in possible]:
        if len(genre.folds) < 2:
            note = _("Not run, since it has a single fold: %(methods)s.")
        else:
            note = _("Not run, since it has no ballots: %(methods)s.")
        genre.notes.append(note % {"methods": ", ".join(missing)})
    entries = settings.entries([method for method in wanted if method in possible])
    genre.runs = [(entry, Budget()) for entry in entries]
    if has_votes:
        most_texts = len(texts) - min(map(len, genre.folds))
        most_ballots = max(len(text.ballots) for text in texts)
        budgets = [Budget(texts=n) for n in sorted({*settings.train_texts}) if n <= most_texts]
        budgets += [
            Budget(ballots=n) for n in sorted({*settings.train_ballots}) if n <= most_ballots
        ]
        if len(budgets) < len({*settings.train_texts}) + len({*settings.train_ballots}):
            note = _("Curves end at %(texts)d texts and %(ballots)d ballots.")
            genre.notes.append(note % {"texts": most_texts, "ballots": most_ballots})
        genre.runs += [(e, b) for e in entries if e.method not in UNTRAINED for b in budgets]
    return genre


def _cautions(texts: list[Text]) -> Iterator[str]:
    if any(text.extra.get(SIMULATED) for text in texts):
        yield _("Some or all of the ballots are simulated.")
    if copies := len(texts) - len(set(map(wording_of, texts))):
        note = _("%(count)d of the texts repeat another's wording, which flatters trained methods.")
        yield note % {"count": copies}


def _check(genres: list[Genre], settings: Settings) -> None:
    if not any(genre.texts for genre in genres):
        fault = _(
            "No text has %(count)d sentences or more and ballots or an abstract, "
            "so there is nothing to judge a summary by."
        )
        raise ValueError(fault % {"count": settings.min_sentences})
    run = {entry.method for genre in genres for entry, _budget in genre.runs}
    if set(settings.methods) - run:
        raise ValueError(" ".join(f"{g.name}: {note}" for g in genres for note in g.notes))


def _run(genre: Genre, settings: Settings, on_fold: Callable[[], object]) -> None:
    texts = genre.texts
    for entry, budget in genre.runs:
        scores, blank = hold_out(texts, genre.folds, entry, budget, on_fold)
        judged = by_votes(texts, scores, settings)
        if budget == Budget():
            judged |= by_abstracts(texts, scores, settings)
            if blank:
                note = _(
                    "%(method)s ranked nothing in %(blank)d of %(folds)d folds "
                    "(a single leaf, or nothing to learn), and counts as a random pick there."
                )
                counts = {"blank": blank, "folds": len(genre.folds)}
                genre.notes.append(note % {"method": entry.label, **counts})
        genre.judged |= {Key(name, entry.label, budget): found for name, found in judged.items()}
    chance = by_votes(texts, [np.zeros(len(text)) for text in texts], settings)
    genre.judged |= {Key(name, RANDOM): found for name, found in chance.items()}
    if chance:
        perfect = [labels(text, settings.min_votes).astype(float) for text in texts]
        genre.judged[Key(PRECISION, CEILING)] = by_votes(texts, perfect, settings)[PRECISION]


def _pool(genres: Sequence[Genre]) -> Genre:
    """Join the genres' texts, keeping the rows that every genre with that measure has."""
    texts = [text for genre in genres for text in genre.texts]
    pooled = Genre(None, texts, sum(genre.left_out for genre in genres))
    for key in dict.fromkeys(key for genre in genres for key in genre.judged):
        judged = [genre.judged for genre in genres if Key(key.measure, LEAD) in genre.judged]
        if all(key in found for found in judged):
            parts = zip(*(found[key] for found in judged), strict=True)
            pooled.judged[key] = Judged(*map(np.concatenate, parts))
    return pooled


def _summarize(genre: Genre, settings: Settings) -> GenreResults:
    measures: dict[str, dict[str, Row]] = {}
    curves: dict[str, dict[str, dict[int, Row]]] = {}
    rows: dict[Key, Row] = {}
    for measure in dict.fromkeys(key.measure for key in genre.judged):
        judged = {key: found for key, found in genre.judged.items() if key.measure == measure}
        made = make_rows(list(judged.values()), judged[Key(measure, LEAD)], settings.seed)
        rows.update(zip(judged, made, strict=True))
    for (measure, label, budget), row in rows.items():
        if budget == Budget():
            measures.setdefault(measure, {})[label] = row
        elif measure == PRECISION:
            ((axis, point),) = [(axis, n) for axis, n in budget._asdict().items() if n]
            curves.setdefault(axis, {}).setdefault(label, {})[point] = row
    counts = count_corpus(genre.texts, genre.left_out, settings)
    return GenreResults(genre.name, counts, measures, curves, genre.notes)
