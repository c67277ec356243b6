import os
import socket
from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from annotator.models.fields import JSONText
from annotator.models.studies import Genre, Study, Text
from annotator.transactions import delete_gradually, writing

LIVE_METHODS = ("mc", "crowd")


def interface_language() -> str:
    return get_language() or "en"


class Ranking(models.Model):
    """One method's scores for a text, from a model that never saw the text's ballots."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="rankings", db_index=False)
    method = models.CharField(max_length=20)
    revision = models.PositiveBigIntegerField()  # the genre's, when its data was read
    scores = JSONText(null=True)  # null while there is too little to learn from
    # crowd only: "mean", "low" and "high" of each sentence, given the text's own ballots as well
    posterior = JSONText(null=True)
    # mc only: the Weight feature, which needs the other texts
    weights = JSONText(null=True)
    coverage = models.FloatField(null=True)  # of the text's votes, by a summary of a ballot's size

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "method"], name="ranking_once")]

    def __str__(self) -> str:
        return f"{self.method} on text {self.text_id}"


class Work(models.Model):
    """What one worker at a time claims."""

    claim = models.CharField(max_length=32, blank=True)  # a token, while a worker has it
    not_before = models.DateTimeField(default=timezone.now)  # a claim's end, or a retry's time
    attempts = models.PositiveIntegerField(default=0)  # since the last success
    error = models.TextField(blank=True)

    class Meta:
        abstract = True


class Job(Work):
    """The standing duty to keep one fold of a genre ranked by one method.

    It is due whenever the genre's revision is ahead of its own.
    """

    genre = models.ForeignKey(Genre, models.CASCADE, related_name="jobs", db_index=False)
    method = models.CharField(max_length=20)
    fold = models.PositiveSmallIntegerField()
    revision = models.PositiveBigIntegerField(default=0)  # the last one completed
    due_since = models.DateTimeField(null=True)
    seconds = models.FloatField()  # that the last run took; at first a guess
    attempted_revision = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["genre", "method", "fold"], name="job_once")]

    def __str__(self) -> str:
        return f"{self.method} on fold {self.fold} of genre {self.genre_id}"


class Task(Work):
    """Something that a researcher asked the workers for, once."""

    class Kind(models.TextChoices):
        EXPERIMENT = "experiment"
        SUMMARY = "summary"
        IMPORT = "import"

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting for a worker")
        RUNNING = "running", _("Running")
        ASKING = "asking", _("Waiting for an answer")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    UNFINISHED = (State.WAITING, State.RUNNING)

    study = models.ForeignKey(Study, models.CASCADE, related_name="tasks")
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
    def forget_old(cls) -> None:
        """Delete summaries and imports, with their texts, after a day. Experiments are kept."""
        old = cls.objects.filter(created__lt=timezone.now() - timedelta(days=1))
        delete_gradually(old.exclude(kind=cls.Kind.EXPERIMENT))


class Upload(models.Model):
    """A piece of a file that waits for its import."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="uploads")
    file = models.PositiveIntegerField()  # its index among the task's names
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"file {self.file} of task {self.task_id}"


class Heartbeat(models.Model):
    """The row in which a worker shows that it is alive."""

    INTERVAL = timedelta(seconds=5)

    worker = models.CharField(max_length=300, unique=True)  # its machine and process
    seen = models.DateTimeField()
    jobs = models.PositiveBigIntegerField(default=0)  # that it has run
    trouble = models.TextField(blank=True)  # why it cannot send to the broker
    exit_status = models.IntegerField(null=True)  # if `serve` saw it die; minus a signal

    def __str__(self) -> str:
        return self.worker

    @classmethod
    def record(cls, pid: int | None = None, **fields: object) -> None:
        worker, now = f"{socket.gethostname()}:{pid or os.getpid()}", timezone.now()
        with writing():
            values = {"seen": now, "exit_status": None, **fields}
            if cls.objects.update_or_create(worker=worker, defaults=values)[1]:
                cls.objects.filter(seen__lt=now - timedelta(hours=1)).delete()

    @property
    def is_alive(self) -> bool:
        return self.exit_status is None and timezone.now() - self.seen < 3 * self.INTERVAL
