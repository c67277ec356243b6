"""Each genre's votes and the state of its rankings, in a fixed number of queries."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, Max

from annotator.models import FOLDS, LIVE_METHODS, Ballot, Genre, Job, Ranking, Study, Vote


@dataclass(frozen=True)
class GenreResult:
    name: str
    texts: int
    ballots: int
    votes: list[int]  # the DOV
    stale: list[str]  # the methods with a ranking that lacks the genre's revision
    learnt: bool  # whether any text has scores
    error: str

    @property
    def current(self) -> bool:
        return not self.stale


def genre_results(study: Study) -> list[GenreResult]:
    """Call it inside a snapshot, so that the counts agree with each other."""
    sizes = study.texts.values_list("genre").annotate(Count("pk"), Max("length"))
    texts = {genre: count for genre, count, _ in sizes}
    dovs = {genre: [0] * longest for genre, _, longest in sizes}
    counted = Ballot.objects.counted().filter(text__study=study)
    ballots = dict(counted.values_list("text__genre").annotate(Count("pk")))
    votes = Vote.objects.filter(ballot__in=counted).values_list("ballot__text__genre", "position")
    for genre, position, count in votes.annotate(Count("pk")):
        dovs[genre][position] = count
    scored = Ranking.objects.filter(text__study=study, scores__isnull=False)
    learnt = set(scored.values_list("text__genre", flat=True).distinct())
    jobs = defaultdict(list)
    for job in Job.objects.filter(genre__study=study):
        jobs[job.genre_id].append(job)
    return [
        GenreResult(
            name=genre.name,
            texts=texts[genre.pk],
            ballots=ballots.get(genre.pk, 0),
            votes=dovs[genre.pk],
            stale=_stale_methods(genre, jobs[genre.pk]),
            learnt=genre.pk in learnt,
            error=next((job.error for job in jobs[genre.pk] if job.error), ""),
        )
        for genre in study.genres.order_by("pk")
        if genre.pk in texts
    ]


def _stale_methods(genre: Genre, jobs: list[Job]) -> list[str]:
    done = Counter(job.method for job in jobs if job.revision == genre.revision)
    return [method for method in LIVE_METHODS if done[method] < FOLDS]
