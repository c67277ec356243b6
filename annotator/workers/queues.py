"""What waits in a queue, and whose turn is next.

The broker would serve messages in the order of sending. So the work waits in the database, and a
message is sent only when a worker is free for it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from datetime import timedelta
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Count
from django.utils import timezone

from annotator.models import Job, Queue, Task

Key = TypeVar("Key", bound=Hashable)

RETRAIN = "retrain"  # the name of a job's Celery task; a task's is its kind
OVERDUE = timedelta(seconds=3)  # so one class alone never has a second worker load the methods


class Line(NamedTuple):
    """Work that is done first come, first served: a study's imports, say, or one experiment."""

    study: int
    name: str
    parent: int | None = None


def waiting(queue: Queue) -> dict[Line, int]:
    """Count what is due in each line."""
    tasks = Task.due_on(queue).values_list("study", "kind", "parent").annotate(Count("pk"))
    jobs = Job.due_on(queue).values_list("genre__study").annotate(Count("pk"))
    lines = {Line(study, kind, parent): count for study, kind, parent, count in tasks}
    return lines | {Line(study, RETRAIN): count for study, count in jobs}


def first_in(line: Line, queue: Queue) -> int | None:
    if line.name == RETRAIN:
        jobs = Job.due_on(queue).filter(genre__study=line.study)
        return jobs.order_by("due_since", "seconds", "pk").values_list("pk", flat=True).first()
    tasks = Task.due_on(queue).filter(study=line.study, kind=line.name, parent=line.parent)
    return tasks.order_by("pk").values_list("pk", flat=True).first()


def overdue_job() -> tuple[Line, int] | None:
    """Return the quick job that has waited longest, if the quick queue's worker needs help."""
    jobs = Job.due_on(Queue.QUICK).filter(due_since__lt=timezone.now() - OVERDUE)
    found = jobs.order_by("due_since", "-pk").values_list("genre__study", "pk").first()
    return found and (Line(found[0], RETRAIN), found[1])


def place_of(task: Task) -> int | None:
    """Estimate a waiting task's place in its queue, from 1, as if the lines took equal turns."""
    if task.state != Task.State.WAITING:
        return None
    own = Task.due_on(task.queue).filter(study=task.study_id, kind=task.kind, pk__lte=task.pk)
    turns = max(own.count(), 1)
    return max(sum(min(count, turns) for count in waiting(task.queue).values()), 1)


class FairShare(Generic[Key]):
    """Start-time fair queueing: the turn goes to whoever has had the least time while waiting."""

    def __init__(self) -> None:
        self._clock = 0.0
        self._ahead: dict[Key, float] = {}  # when each key's turn comes again, by the clock

    def choose(self, keys: Iterable[Key]) -> Key:
        return min(keys, key=lambda key: self._ahead.get(key, self._clock))

    def charge(self, key: Key, seconds: float) -> None:
        self._clock = self._ahead.get(key, self._clock)
        self._ahead = {k: time for k, time in self._ahead.items() if time > self._clock}
        self._ahead[key] = self._clock + seconds


class Scheduler:
    """Shares one worker's time equally among studies, and a study's among its lines."""

    def __init__(self, queue: Queue) -> None:
        self._queue = queue
        self._studies = FairShare[int]()
        self._lines = defaultdict[int, FairShare[Line]](FairShare)

    def next(self) -> tuple[Line, int] | None:
        """Return the line whose turn it is, and the id of its first row."""
        if not (lines := waiting(self._queue)):
            return overdue_job() if self._queue == Queue.LONG else None
        study = self._studies.choose(line.study for line in lines)
        line = self._lines[study].choose(line for line in lines if line.study == study)
        pk = first_in(line, self._queue)
        return None if pk is None else (line, pk)

    def charge(self, line: Line, seconds: float) -> None:
        self._studies.charge(line.study, seconds)
        self._lines[line.study].charge(line, seconds)
