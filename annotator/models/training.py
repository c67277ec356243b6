from django.db import models
from django.utils import timezone

from annotator.models.studies import Genre, Text

LIVE_METHODS = ("mc", "crowd")


class Ranking(models.Model):
    """One method's scores for a text, from a model that never saw the text's ballots."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="rankings", db_index=False)
    method = models.CharField(max_length=20)
    revision = models.PositiveBigIntegerField()  # the genre's, when its data was read
    scores = models.JSONField(null=True)  # null while there is too little to learn from
    # crowd only: "mean", "low" and "high" of each sentence, given the text's own ballots as well
    posterior = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "method"], name="ranking_once")]

    def __str__(self) -> str:
        return f"{self.method} on text {self.text_id}"


class Job(models.Model):
    """The standing duty to keep one fold of a genre ranked by one method.

    It is due whenever the genre's revision is ahead of its own.
    """

    genre = models.ForeignKey(Genre, models.CASCADE, related_name="jobs", db_index=False)
    method = models.CharField(max_length=20)
    fold = models.PositiveSmallIntegerField()
    revision = models.PositiveBigIntegerField(default=0)  # the last one completed
    due_since = models.DateTimeField(null=True)
    seconds = models.FloatField(default=1)  # that the last run took; at first a guess

    claim = models.CharField(max_length=32, blank=True)  # the worker that is running it
    not_before = models.DateTimeField(default=timezone.now)  # a claim's end, or a retry's time
    attempts = models.PositiveIntegerField(default=0)  # since the last success
    attempted_revision = models.PositiveBigIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["genre", "method", "fold"], name="job_once")]

    def __str__(self) -> str:
        return f"{self.method} on fold {self.fold} of genre {self.genre_id}"
