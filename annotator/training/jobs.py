"""Which jobs are due, and which worker has each. The database alone decides both."""

import math
from datetime import timedelta
from itertools import product

from django.db.models import F, Q, QuerySet, Sum
from django.utils import timezone

from annotator.models import FOLDS, LIVE_METHODS, Genre, Job, Study, Text
from annotator.training import claims
from annotator.transactions import writing

HEAD_START = timedelta(seconds=1)  # so that of jobs that just fell due, the quickest is first
MAX_ATTEMPTS = 5  # after which a job waits for its genre to change, or for `serve` to start


def plan() -> None:
    """Give new genres their jobs, with a first guess at how long each takes."""
    for method in LIVE_METHODS:
        if genres := list(Genre.objects.filter(revision__gt=0).exclude(jobs__method=method)):
            sizes = dict(
                Text.objects.filter(genre__in=genres).values_list("genre").annotate(Sum("length"))
            )
            jobs = [
                Job(
                    genre=genre,
                    method=method,
                    fold=fold,
                    seconds=0.1 + sizes.get(genre.pk, 0) / 4000,
                )
                for genre, fold in product(genres, range(FOLDS))
            ]
            with writing():
                Job.objects.bulk_create(jobs, ignore_conflicts=True)


def stale() -> QuerySet[Job]:
    return Job.objects.filter(revision__lt=F("genre__revision"))


def stale_in(study: Study) -> list[Job]:
    """Return the jobs that a command must run itself to make a study's rankings current."""
    plan()
    found = list(stale().filter(genre__study=study))
    for job in found:
        job.claim = "none"  # a worker may hold it too; the later result wins
    return found


def due(longest: float = math.inf) -> QuerySet[Job]:
    """Return the due jobs that are expected to take at most `longest` seconds."""
    worth_trying = Q(attempts__lt=MAX_ATTEMPTS) | Q(attempted_revision__lt=F("genre__revision"))
    return stale().filter(worth_trying, seconds__lte=longest, not_before__lte=timezone.now())


def claim(longest: float = math.inf) -> Job | None:
    """Take the job that has waited longest for its size.

    Quick jobs go first, so a large genre cannot hold up a small one, yet every job's turn comes.
    """
    if not due(longest).exists():  # spares the write lock
        return None
    with writing():
        now = timezone.now()
        due().filter(due_since=None).update(due_since=now)

        def urgency(job: Job) -> timedelta:
            return (now - (job.due_since or now) + HEAD_START) / job.seconds

        job = max(due(longest).select_related("genre"), key=urgency, default=None)
        if job:
            if job.claim:
                job.error = claims.DIED
            job.attempted_revision = job.genre.revision
            claims.take(job)
        return job


def succeed(job: Job, *, revision: int, seconds: float) -> None:
    with writing():
        Job.objects.filter(pk=job.pk, revision__lt=revision).update(
            revision=revision, due_since=None, seconds=max(seconds, 0.01), attempts=0, error=""
        )
        claims.ours(job).update(claim="", not_before=timezone.now())


def fail(job: Job, error: str) -> None:
    retry = timezone.now() + timedelta(seconds=2 ** min(job.attempts - 1, 6))
    with writing():
        claims.ours(job).update(claim="", not_before=retry, error=error)


def try_again() -> None:
    """Give the jobs that were given up new attempts. An upgrade may have mended their fault."""
    with writing():
        Job.objects.filter(attempts__gte=MAX_ATTEMPTS).update(attempts=0)
