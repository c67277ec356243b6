"""Stored scores and models, and the jobs that keep them current."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from annotator.models.fields import JSONText
from annotator.models.studies import Genre, Text
from annotator.models.work import Changes, Work
from summarizer.methods import METHODS, live_methods


class Ranking(models.Model):
    """One method's scores for a text, from a model that never saw the text's ballots."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="rankings", db_index=False)
    method = models.CharField(max_length=20)
    version = models.PositiveIntegerField(default=1)  # of the method
    revision = models.PositiveBigIntegerField()  # the genre's, when its data was read
    scores = JSONText(null=True)  # null if there was nothing to learn
    prior_weight = models.FloatField(null=True)  # the scores' worth in ballots, for the posterior
    weights = JSONText(null=True)  # the Weight feature, which needs the other texts
    coverage = models.FloatField(null=True)  # of the text's votes, by a summary of a ballot's size

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "method"], name="ranking_once")]

    def __str__(self) -> str:
        return f"{self.method} on text {self.text_id}"


class SavedModel(models.Model):
    """A model of a whole genre. Its chunks make up the file that `model.save` writes."""

    genre = models.ForeignKey(Genre, models.CASCADE, related_name="saved_models")
    method = models.CharField(max_length=20)
    version = models.PositiveIntegerField()  # of the method
    revision = models.PositiveBigIntegerField()  # the genre's, when its data was read
    wordings = JSONText()  # the fingerprints of the texts whose votes it saw
    sampled = models.BooleanField(default=False)  # whether it left out some voted texts
    complete = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.method} of genre {self.genre_id}"

    @property
    def is_current(self) -> bool:
        return (self.version, self.revision) == (METHODS[self.method].version, self.genre.revision)


class ModelChunk(models.Model):
    model = models.ForeignKey(SavedModel, models.CASCADE, related_name="chunks")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"a part of model {self.model_id}"


class Job(Work):
    """The retraining of one method for a genre: its texts' rankings, or its saved model.

    It is pending whenever the genre's revision or the method's version is ahead of its own.
    """

    class Kind(models.TextChoices):
        RANKINGS = "rankings"
        MODEL = "model"

    MAX_ATTEMPTS = 5  # after which it waits for its genre to change, or for `serve` to start

    genre = models.ForeignKey(Genre, models.CASCADE, related_name="jobs", db_index=False)
    method = models.CharField(max_length=20)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.RANKINGS)
    version = models.PositiveIntegerField(default=1)  # with `revision`, the last one completed
    revision = models.PositiveBigIntegerField(default=0)
    due_since = models.DateTimeField(null=True)
    attempted_revision = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["genre", "method", "kind"], name="job_once")]

    def __str__(self) -> str:
        return f"{self.method} {self.kind} of genre {self.genre_id}"

    @classmethod
    def pending(cls) -> models.QuerySet[Self]:
        behind = Q()
        for name in live_methods():
            version = METHODS[name].version
            outdated = Q(version__lt=version) | Q(
                version=version, revision__lt=F("genre__revision")
            )
            behind |= Q(outdated, method=name)
        return cls.objects.filter(behind)

    @classmethod
    def stale_rankings(cls) -> models.QuerySet[Self]:
        return cls.pending().filter(kind=cls.Kind.RANKINGS)

    @classmethod
    def due(cls) -> models.QuerySet[Self]:
        has_tries = Q(attempts__lt=cls.MAX_ATTEMPTS) | Q(
            attempted_revision__lt=F("genre__revision")
        )
        return super().due().filter(has_tries, due_since__isnull=False)

    def on_claim(self) -> Changes:
        return {"attempted_revision": self.genre.revision}

    def on_failure(self) -> Changes:
        return {"not_before": timezone.now() + timedelta(seconds=2 ** min(self.attempts - 1, 6))}
