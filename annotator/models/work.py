"""What workers do: the database says what is due, and who has claimed it."""

import os
import socket
from datetime import timedelta
from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotator.db.transactions import writing_rows
from annotator.models.fields import JSONText
from annotator.models.studies import Study
from annotator.models.training import interface_language

Changes = dict[str, Any]  # values to store in a row


class Queue(models.TextChoices):
    QUICK = "quick"
    LONG = "long"


class Work(models.Model):
    """A row that one worker at a time claims and runs."""

    QUICK_SECONDS = 2
    MAX_ATTEMPTS: ClassVar[int]

    claim = models.CharField(max_length=32, blank=True)  # a token, while a worker has it
    not_before = models.DateTimeField(default=timezone.now)  # a claim's end, or a retry's time
    attempts = models.PositiveIntegerField(default=0)  # since the last success
    error = models.TextField(blank=True)
    seconds = models.FloatField(default=0)  # an estimate for one core, which chooses the queue

    class Meta:
        abstract = True

    @property
    def queue(self) -> Queue:
        return Queue.QUICK if self.seconds <= self.QUICK_SECONDS else Queue.LONG

    @classmethod
    def pending(cls) -> models.QuerySet[Self]:
        """Return the rows that are running or have yet to run."""
        raise NotImplementedError

    @classmethod
    def due(cls) -> models.QuerySet[Self]:
        """Return the rows that a worker may claim now."""
        return cls.pending().filter(not_before__lte=timezone.now())

    @classmethod
    def due_on(cls, queue: Queue) -> models.QuerySet[Self]:
        quick = Q(seconds__lte=cls.QUICK_SECONDS)
        return cls.due().filter(quick if queue == Queue.QUICK else ~quick)

    def on_claim(self) -> Changes:
        raise NotImplementedError

    def on_failure(self) -> Changes:
        raise NotImplementedError


class Task(Work):
    """Something that a researcher asked the workers for, once."""

    class Kind(models.TextChoices):
        EXPERIMENT = "experiment"
        PIECE = "piece"  # of an experiment
        SUMMARY = "summary"
        MODEL = "model"  # writing a genre's model for download
        IMPORT = "import"
        ROSTER = "roster"  # reading a class list's file
        SYSTEM = "system"  # reading an outside system's file
        EXPORT = "export"
        REPORT = "report"

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting for a worker")
        RUNNING = "running", _("Running")
        ASKING = "asking", _("Waiting for an answer")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    MAX_ATTEMPTS = 3  # only a worker's death is retried; an error is final
    UNFINISHED = (State.WAITING, State.RUNNING)
    DOWNLOADS = (Kind.EXPORT, Kind.REPORT)  # these make a file

    study = models.ForeignKey(Study, models.CASCADE, related_name="tasks")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="pieces")
    kind = models.CharField(max_length=10, choices=Kind)
    request = JSONText()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    percent = models.PositiveSmallIntegerField(default=0)
    result = JSONText(null=True)
    language = models.CharField(max_length=35, default=interface_language)  # for its messages
    revision = models.PositiveBigIntegerField(default=0)  # the study's, when its data was read
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def is_unfinished(self) -> bool:
        return self.state in self.UNFINISHED

    @classmethod
    def pending(cls) -> models.QuerySet[Self]:
        wanted = Q(parent=None) | Q(parent__state__in=cls.UNFINISHED)
        return cls.objects.filter(wanted, state__in=cls.UNFINISHED)

    @classmethod
    def due(cls) -> models.QuerySet[Self]:
        """A task with pieces is due again when all are done, or one has failed."""
        pieces = cls.objects.filter(parent=OuterRef("pk"))
        waits = Exists(pieces.filter(state__in=cls.UNFINISHED))
        return super().due().filter(~waits | Exists(pieces.filter(state=cls.State.FAILED)))

    @classmethod
    def done(cls, result: object, **changes: Any) -> Changes:
        return {"state": cls.State.DONE, "percent": 100, "result": result, **changes}

    def on_claim(self) -> Changes:
        return {"state": self.State.RUNNING}

    def on_failure(self) -> Changes:
        return {"state": self.State.FAILED}


class FileChunk(models.Model):
    """A part of a file that a task reads or has written."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="chunks")
    file = models.PositiveIntegerField()  # its index among the task's files
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"file {self.file} of task {self.task_id}"


class Heartbeat(models.Model):
    """The row in which a worker shows that it is alive."""

    INTERVAL = timedelta(seconds=5)

    worker = models.CharField(max_length=300, unique=True)  # its machine and process
    queue = models.CharField(max_length=10, choices=Queue, default=Queue.QUICK)
    seen = models.DateTimeField()
    jobs = models.PositiveBigIntegerField(default=0)  # Celery tasks that it has run
    trouble = models.TextField(blank=True)  # why it cannot send to the broker
    exit_status = models.IntegerField(null=True)  # if `serve` saw it die; below 0: a signal

    def __str__(self) -> str:
        return self.worker

    @classmethod
    def record(cls, queue: str, pid: int | None = None, **fields: object) -> None:
        worker, now = f"{socket.gethostname()}:{pid or os.getpid()}", timezone.now()
        with writing_rows():
            values = {"queue": queue, "seen": now, "exit_status": None, **fields}
            if cls.objects.update_or_create(worker=worker, defaults=values)[1]:
                cls.objects.filter(seen__lt=now - timedelta(hours=1)).delete()

    @property
    def is_alive(self) -> bool:
        return self.exit_status is None and timezone.now() - self.seen < 3 * self.INTERVAL
