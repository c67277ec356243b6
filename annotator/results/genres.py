"""Each genre's votes and the state of its rankings, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from django.db.models import Count, Exists, OuterRef

from annotator.models import Ballot, Genre, Group, Job, Ranking, Study
from annotator.server.address import link
from summarizer.figures import Figure, dov_figure
from summarizer.methods import METHODS, live_methods
from summarizer.votes import Integers, Tallies, View


@dataclass(frozen=True)
class GenreResult:
    id: int
    name: str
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


def genre_results(study: Study, group: Group | None = None) -> list[GenreResult]:
    """Call it inside a snapshot, so that the counts agree with each other."""
    ids, genres, lengths = _columns(
        study.texts.order_by("pk").values_list("pk", "genre", "length"), 3
    )
    counted = Ballot.objects.counted().filter(text__study=study)
    counted = counted.filter(annotator__group=group) if group else counted
    ballots = np.zeros_like(ids)
    voted, counts = _columns(counted.values_list("text").annotate(Count("pk")), 2)
    ballots[ids.searchsorted(voted)] = counts
    owners, positions = _columns(
        counted.filter(votes__isnull=False).values_list("text", "votes__position"), 2
    )
    places = (np.cumsum(lengths) - lengths)[ids.searchsorted(owners)] + positions
    votes = np.bincount(places, minlength=lengths.sum())
    scored = Ranking.objects.filter(text__genre=OuterRef("pk"), scores__isnull=False)
    jobs = defaultdict(list)
    for job in Job.objects.filter(genre__study=study, kind=Job.Kind.RANKINGS):
        jobs[job.genre_id].append(job)
    return [
        GenreResult(
            id=genre.pk,
            name=genre.name,
            text_ids=ids[own].tolist(),
            tallies=Tallies(lengths[own], ballots[own], votes[own.repeat(lengths)]),
            stale=_stale_methods(genre, jobs[genre.pk]),
            learnt=genre.learnt,
            error=next((job.error for job in jobs[genre.pk] if job.error), ""),
        )
        for genre in study.genres.annotate(learnt=Exists(scored)).order_by("pk")
        if (own := genres == genre.pk).any()
    ]


def _columns(rows: Iterable[tuple[int, ...]], count: int) -> Integers:
    return np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, count).T


def _stale_methods(genre: Genre, jobs: list[Job]) -> list[str]:
    done = {(job.method, job.version) for job in jobs if job.revision == genre.revision}
    return [method for method in live_methods() if (method, METHODS[method].version) not in done]


def dov_panels(
    genres: list[GenreResult], view: View = "position"
) -> list[tuple[GenreResult, Figure]]:
    return [(genre, dov_figure({genre.name: genre.tallies}, view)) for genre in genres]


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
