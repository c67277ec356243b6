"""Asking the workers for an experiment, and saying beforehand how long it will take."""

import json
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q, Sum
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from annotator.db.transactions import writing
from annotator.models import Heartbeat, Queue, Study, Task
from annotator.workers.submitting import submit
from summarizer import evaluation

DOUBLE_CLICK = timedelta(seconds=10)


def request_experiment(study: Study, options: dict[str, Any]) -> Task:
    """Return a new experiment, or the same one if it is unfinished or was asked for just now."""
    seconds = _cpu_seconds(study, options)
    just_done = Q(state=Task.State.DONE, created__gt=timezone.now() - DOUBLE_CLICK)
    recent = study.tasks.filter(just_done | Q(state__in=Task.UNFINISHED), kind=Task.Kind.EXPERIMENT)
    with writing(study.pk):
        for task in recent.defer("result"):
            same_votes = task.revision in (0, study.revision)  # 0 until it has read them
            if same_votes and task.request == json.loads(json.dumps(options)):
                return task
        return submit(study, Task.Kind.EXPERIMENT, options, seconds=seconds)


def describe_duration(study: Study, options: dict[str, Any]) -> str:
    workers = sum(beat.is_alive for beat in Heartbeat.objects.filter(queue=Queue.LONG))
    seconds = min(_cpu_seconds(study, options) / max(workers, 1), 1e9)
    if seconds < 100:
        return _("Estimated time: about %(seconds)d s.") % {"seconds": max(round(seconds), 1)}
    now = timezone.now()
    duration = timeuntil(now + timedelta(seconds=seconds + 30), now, depth=1)
    return _("Estimated time: about %(duration)s.") % {"duration": duration}


def _cpu_seconds(study: Study, options: dict[str, Any]) -> float:
    settings = evaluation.Settings(**options)
    judged = study.texts.filter(
        Q(taken__gt=0) | ~Q(abstract=""), length__gte=settings.min_sentences
    )
    sizes = judged.values_list("genre").annotate(Count("pk"), Sum("length"))
    return evaluation.estimate_seconds(
        [(texts, length) for _genre, texts, length in sizes], settings
    )
