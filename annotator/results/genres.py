"""Each genre's votes and the state of its rankings, in a fixed number of queries.

Live pages ask every second, so the votes and what is computed from them are cached by the genre's
revision. Who may see them is checked before, on every request.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from threading import Lock
from typing import Any, ParamSpec, TypeVar

import numpy as np
from cachetools import LRUCache, TTLCache, cached
from django.db.models import Exists, OuterRef
from django.utils.translation import get_language

from annotator.db import sql
from annotator.db.transactions import uses_sqlite
from annotator.models import Genre, Group, Job, Ranking, Study
from annotator.server.address import link
from summarizer.figures import Figure, dov_figure
from summarizer.methods import METHODS, live_methods
from summarizer.votes import Tallies, View

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Votes = tuple[list[int], Tallies]  # the ids of a genre's texts, and their tallies

TEXTS = """
    SELECT genre_id, id, length, (SELECT COUNT(*) FROM annotator_ballot ballot WHERE {counted}), (
        SELECT {join}(CAST(vote.position AS TEXT), ' ') FROM annotator_ballot ballot
        JOIN annotator_vote vote ON vote.ballot_id = ballot.id WHERE {counted}
    )
    FROM annotator_text text WHERE genre_id IN ({genres}) AND NOT staged AND NOT retired ORDER BY id
"""
CACHED_SENTENCES = 1_000_000
_votes = LRUCache[Hashable, Votes](CACHED_SENTENCES, lambda votes: len(votes[1].votes) + 100)
_lock = Lock()


@dataclass(frozen=True)
class GenreResult:
    id: int
    name: str
    stamp: Hashable  # differs if its votes do
    text_ids: list[int]  # in the order of the tallies
    tallies: Tallies
    stale: list[str]  # the methods with a ranking that lacks the genre's revision
    learnt: bool  # whether any text has scores
    error: str

    @property
    def current(self) -> bool:
        return not self.stale

    @property
    def texts(self) -> int:
        return len(self.text_ids)

    @property
    def ballots(self) -> int:
        return int(self.tallies.ballots.sum())

    @property
    def has_votes(self) -> bool:
        return bool(self.tallies.votes.any())


def cached_by_votes(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Cache a function of genres' names and votes, and of hashable values. Pass all by position."""

    def key(*arguments: object) -> Hashable:
        values = ((a.name, a.stamp) if isinstance(a, GenreResult) else a for a in arguments)
        return get_language(), *values

    return cached(TTLCache(256, ttl=30), key, Lock())(function)


def genre_results(study: Study, group: Group | None = None) -> list[GenreResult]:
    """Call it inside a snapshot, so that the counts agree with each other."""
    scored = Ranking.objects.filter(text__genre=OuterRef("pk"), scores__isnull=False)
    genres = list(study.genres.annotate(learnt=Exists(scored)).order_by("pk"))
    members = group and frozenset(group.annotators.values_list("pk", flat=True))
    stamps = {genre.pk: (study.key, genre.pk, genre.revision, members) for genre in genres}
    votes, jobs = _cached_votes(stamps, group), defaultdict(list)
    for job in Job.objects.filter(genre__study=study, kind=Job.Kind.RANKINGS):
        jobs[job.genre_id].append(job)
    return [
        GenreResult(
            id=genre.pk,
            name=genre.name,
            stamp=stamps[genre.pk],
            text_ids=votes[genre.pk][0],
            tallies=votes[genre.pk][1],
            stale=_stale_methods(genre, jobs[genre.pk]),
            learnt=genre.learnt,
            error=next((job.error for job in jobs[genre.pk] if job.error), ""),
        )
        for genre in genres
        if votes[genre.pk][0]
    ]


def _cached_votes(stamps: Mapping[int, Hashable], group: Group | None) -> dict[int, Votes]:
    with _lock:
        found = {pk: _votes[stamp] for pk, stamp in stamps.items() if stamp in _votes}
    if missing := [pk for pk in stamps if pk not in found]:
        found |= _load_votes(missing, group)
        with _lock, suppress(ValueError):  # a genre may be larger than the whole cache
            _votes.update({stamps[pk]: found[pk] for pk in missing})
    return found


def _load_votes(genre_ids: list[int], group: Group | None) -> dict[int, Votes]:
    """Joining each text's votes in the database takes a third of the time of a row for each."""
    counted = "ballot.text_id = text.id AND ballot.state = 'counted'"
    if group:
        members = f"SELECT id FROM annotator_annotator WHERE group_id = {group.pk:d}"
        counted += f" AND ballot.annotator_id + 0 IN ({members})"  # + 0 keeps the index by text
    join, marks = "group_concat" if uses_sqlite() else "string_agg", ["%s"] * len(genre_ids)
    select = TEXTS.format(counted=counted, join=join, genres=", ".join(marks))
    rows = defaultdict(list)
    for genre, *row in sql.run(select, *genre_ids):
        rows[genre].append(row)
    return {pk: _tallied(rows[pk]) for pk in genre_ids}


def _tallied(rows: list[list[Any]]) -> Votes:
    ids, lengths, ballots = np.array([row[:3] for row in rows], np.int64).reshape(-1, 3).T
    picks = [(row[3] or "").split() for row in rows]
    starts = (np.cumsum(lengths) - lengths).repeat(np.fromiter(map(len, picks), np.int64))
    positions = np.fromiter(map(int, chain.from_iterable(picks)), np.int64)
    votes = np.bincount(starts + positions, minlength=lengths.sum())
    return ids.tolist(), Tallies(lengths, ballots, votes)


def _stale_methods(genre: Genre, jobs: list[Job]) -> list[str]:
    done = {(job.method, job.version) for job in jobs if job.revision == genre.revision}
    return [method for method in live_methods() if (method, METHODS[method].version) not in done]


def dov_panels(
    genres: list[GenreResult], view: View = "position"
) -> list[tuple[GenreResult, Figure]]:
    return [(genre, genres_figure(view, genre)) for genre in genres]


@cached_by_votes
def genres_figure(view: View, *genres: GenreResult) -> Figure:
    return dov_figure({genre.name: genre.tallies for genre in genres}, view)


def text_counts(study: Study, genres: list[GenreResult]) -> dict[str, int]:
    """For `results/counts.html`."""
    retired = study.all_texts.filter(retired=True).count()
    return {"texts_in_use": sum(genre.texts for genre in genres), "retired": retired}


def progress(study: Study, genres: list[GenreResult]) -> dict[str, Any]:
    """Count toward the goal only the ballots that a text still wanted."""
    wanted = study.ballots_per_text
    return {
        "study": study,
        "join_link": link("vote", study.join_code),
        "ballots": sum(genre.ballots for genre in genres),
        "filled": sum(int(genre.tallies.ballots.clip(max=wanted).sum()) for genre in genres),
        "wanted": sum(genre.texts for genre in genres) * wanted,
    }
