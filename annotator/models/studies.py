import secrets
from fractions import Fraction
from typing import ClassVar, Self

from django.db import models
from django.db.models import F, Q

from summarizer.summary import summary_length

FOLDS = 5
CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # without the look-alikes I, L, O, 0 and 1
PICK_SHARE = Fraction(1, 10)


def new_join_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(8))


class Study(models.Model):
    name = models.CharField(max_length=100, unique=True)
    join_code = models.CharField(max_length=16, unique=True, default=new_join_code)
    ballots_per_text = models.PositiveIntegerField(default=7)
    lease_seconds = models.PositiveIntegerField(default=30 * 60)
    simulated = models.BooleanField(default=False)  # only such a study holds simulated ballots
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def quota(self, sentences: int) -> tuple[int, int]:
        """Return the fewest and the most sentences that a student picks from a text."""
        picks = summary_length(sentences, PICK_SHARE)
        return picks, picks


class GenreQuerySet(models.QuerySet["Genre"]):
    def mark_stale(self) -> None:
        """Call this in the transaction of whatever changes the genres' training input."""
        self.update(revision=F("revision") + 1)


class Genre(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="genres")
    name = models.CharField(max_length=200)
    revision = models.PositiveBigIntegerField(default=0)

    objects = GenreQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="genre_name")]

    def __str__(self) -> str:
        return self.name


class PublishedTexts(models.Manager["Text"]):
    def get_queryset(self) -> models.QuerySet["Text"]:
        return super().get_queryset().filter(staged=False)


class Text(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="texts")
    genre = models.ForeignKey(Genre, models.CASCADE, related_name="texts")
    key = models.CharField(max_length=200)  # its id in corpus files
    title = models.TextField(blank=True)
    language = models.CharField(max_length=35)
    abstract = models.TextField(blank=True)
    headings = models.JSONField(default=list)
    extra = models.JSONField(default=dict)
    length = models.PositiveIntegerField()  # in sentences
    number = models.PositiveIntegerField()  # its place in the study
    turn = models.PositiveIntegerField()  # its place in the genre
    fold = models.PositiveSmallIntegerField()
    taken = models.PositiveIntegerField(default=0)  # its counted ballots and held leases
    staged = models.BooleanField(default=False)  # hidden until its import is complete

    objects: ClassVar[models.Manager[Self]] = PublishedTexts()  # type: ignore[assignment]
    with_staged: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["study", "key"], condition=Q(staged=False), name="text_key"
            )
        ]
        indexes = [
            models.Index(fields=["study", "taken", "turn"], name="text_next"),
            models.Index(fields=["study", "number"], name="text_order"),
        ]

    def __str__(self) -> str:
        return self.title or self.key


class Sentence(models.Model):
    text = models.ForeignKey(Text, models.CASCADE, related_name="sentences", db_index=False)
    position = models.PositiveIntegerField()
    paragraph = models.PositiveIntegerField()
    content = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "position"], name="sentence_place")]

    def __str__(self) -> str:
        return self.content
