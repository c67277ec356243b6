"""Making retraining jobs due, and waiting for them."""

from collections import defaultdict
from datetime import timedelta

from django.db.models import Sum
from django.utils import timezone

from annotator.db.transactions import batches, writing, writing_rows
from annotator.models import Changes, Genre, Job, Study, Task, Text
from annotator.rankings.scores import ESTIMATOR
from summarizer.methods import METHODS, live_methods

DRAWS = 1000  # for a summary or a model that is asked for
SEED = 0


def plan() -> None:
    """Give new genres their jobs, and queue each stale job with an estimate of its time."""
    for method in live_methods():
        new = list(Genre.objects.filter(revision__gt=0).exclude(jobs__method=method))
        for genres in batches(new, 50):
            jobs = [Job(genre=genre, method=method) for genre in genres]
            with writing_rows():
                Job.objects.bulk_create(jobs, ignore_conflicts=True)
    unqueued, now = Job.pending().filter(due_since=None), timezone.now()
    alike = defaultdict[tuple[int, str, float], list[int]](list)  # these share an update
    for found in batches(set(unqueued.values_list("genre", "genre__study", "method")), 200):
        texts = Text.objects.filter(genre__in=[genre for genre, _study, _method in found])
        sentences = dict(texts.values_list("genre").annotate(Sum("length")))
        for genre, study, method in found:
            seconds = METHODS[method].live_seconds(sentences.get(genre, 0))
            alike[study, method, round(seconds, 1)].append(genre)
    for (study, method, seconds), ids in alike.items():
        for batch in batches(ids, 200):
            due = unqueued.filter(genre__in=batch, method=method)
            with writing(study):
                due.update(due_since=now, seconds=seconds)
                if method == ESTIMATOR and seconds > Job.QUICK_SECONDS:
                    _keep_whole_model(batch, seconds)


def _keep_whole_model(genres: list[int], seconds: float) -> None:
    """Give these genres, which take too long to train on request, a job for a saved model."""
    later = timezone.now()  # than the rankings, which are what people watch
    job = {"method": ESTIMATOR, "kind": Job.Kind.MODEL, "due_since": later, "seconds": seconds}
    Job.objects.bulk_create([Job(genre_id=pk, **job) for pk in genres], ignore_conflicts=True)


def reset_attempts() -> None:
    """Let the jobs that were given up try again. An upgrade may have mended their fault."""
    with writing():
        Job.objects.filter(attempts__gte=Job.MAX_ATTEMPTS).update(attempts=0)


def current_revisions(study: Study) -> dict[str, int]:
    return dict(study.genres.values_list("name", "revision"))


def await_rankings(task: Task) -> Changes:
    """Put a task off until the rankings reach the revisions that it asks for, if they have not.

    A failing job is not waited for.
    """
    plan()
    revisions = task.request["revisions"]
    stale = Job.stale_rankings().filter(genre__study=task.study_id, genre__name__in=revisions)
    rows = stale.filter(error="").values_list("genre__name", "method", "version", "revision")
    behind = sum(
        version < METHODS[method].version or revision < revisions[genre]
        for genre, method, version, revision in rows
    )
    if not behind:
        return {}
    share = 1 - behind / (len(revisions) * len(live_methods()))
    return {"percent": round(90 * share), "not_before": timezone.now() + timedelta(seconds=0.5)}
