import secrets
from datetime import timedelta
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models, transaction
from django.db.models import Max, Q, Sum
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotator.models.fields import JSONText
from summarizer import summary_length

if TYPE_CHECKING:
    from annotator.models.rounds import Round
    from annotator.models.voting import Annotator

FOLDS = 5
READING_TIME = timedelta(minutes=10)  # a student who holds a text longer has probably left
CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # without the look-alikes I, L, O, 0 and 1


def new_join_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(8))


def new_study_key() -> str:
    return secrets.token_hex(8)


class Study(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        OPEN = "open", _("Open")
        CLOSED = "closed", _("Closed")

    class Quota(models.TextChoices):
        SHARE = "share", _("A share of the sentences")
        COUNT = "count", _("A fixed number")
        RANGE = "range", _("A range")

    name = models.CharField(max_length=100, unique=True)
    key = models.CharField(max_length=16, unique=True, default=new_study_key)  # in students' links
    join_code = models.CharField(max_length=16, unique=True, default=new_join_code)
    # Administrators see every study, so one that a command made needs no owner.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="owned_studies"
    )
    members = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="shared_studies")
    simulated = models.BooleanField(default=False)  # only such a study holds simulated ballots
    created = models.DateTimeField(auto_now_add=True)
    removed_revisions = models.PositiveBigIntegerField(default=0)  # of genres that were emptied

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    # The closing time, `reveal` and `texts_per_student` are those of its first round.
    closes_at = models.DateTimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    reveal = models.BooleanField(default=False)  # the class's picks, to students, once it is closed

    instructions = models.TextField(blank=True, max_length=5000)
    consent_text = models.TextField(blank=True, max_length=20_000)
    procedure = JSONText(default=dict)  # questions, payment and checks: see `Procedure`
    uses_roster = models.BooleanField(default=False)
    accepts_joins = models.BooleanField(default=True)
    quota_kind = models.CharField(max_length=10, choices=Quota, default=Quota.SHARE)
    quota_percent = models.PositiveSmallIntegerField(default=10)
    quota_count = models.PositiveSmallIntegerField(default=3)
    quota_min = models.PositiveSmallIntegerField(default=2)
    quota_max = models.PositiveSmallIntegerField(default=4)
    ballots_per_text = models.PositiveIntegerField(default=7)
    texts_per_student = models.PositiveIntegerField(null=True, blank=True)
    class_size = models.PositiveIntegerField(null=True, blank=True)  # only for planning
    lease_seconds = models.PositiveIntegerField(default=30 * 60)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *positional: Any, **named: Any) -> None:
        is_new = self.pk is None
        with transaction.atomic(savepoint=False):
            super().save(*positional, **named)
            if is_new:
                self.rounds.create(kind="first", opens_at=self.created)

    @property
    def status(self) -> State:
        """The state. Past its closing time, it stays open only while another round is."""
        if self.state == self.State.OPEN and self.is_past_closing:
            now = timezone.now()
            others = self.rounds.filter(closed=False, opens_at__lte=now).exclude(kind="first")
            if not others.exclude(closes_at__lte=now).exists():
                return self.State.CLOSED
        return self.State(self.state)

    @property
    def first_round(self) -> "Round":
        return self.rounds.get(kind="first")

    @property
    def next_lesson(self) -> "Round | None":
        """The first of the lessons that wait to be started."""
        return self.rounds.filter(kind="lesson", opens_at=None, closed=False).first()

    @property
    def shows_first_round(self) -> bool:
        """Whether its settings reveal the first round now."""
        over = self.state == self.State.OPEN and self.is_past_closing
        return self.reveal and (over or self.state == self.State.CLOSED)

    @property
    def is_past_closing(self) -> bool:
        return self.closes_at is not None and self.closes_at <= timezone.now()

    @property
    def asks_consent(self) -> bool:
        """Whether it asks now, or holds answers from when it did."""
        return bool(self.consent_text) or self.annotators.exclude(consented=None).exists()

    @property
    def is_open(self) -> bool:
        return self.status == self.State.OPEN

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @property
    def all_texts(self) -> models.QuerySet["Text"]:
        """Its texts, the retired ones too."""
        return Text.with_hidden.filter(study=self, staged=False)

    @property
    def revision(self) -> int:
        """A number that rises with any change to a genre's votes or texts."""
        total = Sum("genres__revision", default=0) + Max("removed_revisions", default=0)
        return int(Study.objects.filter(pk=self.pk).aggregate(total=total)["total"])

    @property
    def sentences(self) -> int:
        return int(self.texts.aggregate(total=Sum("length", default=0))["total"])

    @property
    def voting_now(self) -> models.QuerySet["Annotator"]:
        recent = self.leases.filter(created__gt=timezone.now() - READING_TIME)
        readers = self.annotators.filter(pk__in=recent.values("annotator")).order_by("pk")
        return readers if self.is_open else readers.none()

    def quota(self, sentences: int) -> tuple[int, int]:
        """Return the fewest and the most sentences that a student picks from a text."""
        if self.quota_kind == self.Quota.RANGE:
            return min(self.quota_min, sentences), min(self.quota_max, sentences)
        share = summary_length(sentences, Fraction(self.quota_percent, 100))
        picks = share if self.quota_kind == self.Quota.SHARE else min(self.quota_count, sentences)
        return picks, picks


class Genre(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="genres")
    name = models.CharField(max_length=200)
    revision = models.PositiveBigIntegerField(default=0)  # rises with each change of its data

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="genre_name")]

    def __str__(self) -> str:
        return self.name


class TextsInUse(models.Manager["Text"]):
    def get_queryset(self) -> models.QuerySet["Text"]:
        return super().get_queryset().filter(staged=False, retired=False)


class Text(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="texts")
    genre = models.ForeignKey(Genre, models.CASCADE, related_name="texts")
    key = models.CharField(max_length=200)  # its id in corpus files
    title = models.TextField(blank=True)
    opening = models.TextField(blank=True)  # its first words, if it has no name but a hash
    language = models.CharField(max_length=35)
    abstract = models.TextField(blank=True)
    headings = JSONText(default=list)
    extra = JSONText(default=dict)
    length = models.PositiveIntegerField()  # in sentences
    number = models.PositiveIntegerField()  # its place in the study
    turn = models.PositiveIntegerField()  # its place in the genre
    fold = models.PositiveSmallIntegerField()
    taken = models.PositiveIntegerField(default=0)  # its counted ballots and held leases
    staged = models.BooleanField(default=False)  # hidden until its import is complete
    version = models.PositiveIntegerField(default=0)  # rises with each edit of its sentences
    # Once it is changed: the fingerprint of its wording as imported, by which its file is known
    imported_wording = models.CharField(max_length=16, blank=True)
    retired = models.BooleanField(default=False)  # kept, but out of voting, results and exports

    objects: ClassVar[models.Manager[Self]] = TextsInUse()  # type: ignore[assignment]
    with_hidden: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["study", "key"], condition=Q(staged=False), name="text_key"
            )
        ]
        indexes = [
            models.Index(fields=["study", "taken", "turn", "id"], name="text_next"),
            models.Index(fields=["study", "number"], name="text_order"),
        ]

    def __str__(self) -> str:
        return self.title or self.opening or self.key


class TextEdit(models.Model):
    """What undoes one edit of a text's sentences."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="edits")
    before = JSONText()  # fields of `summarizer.Text`

    def __str__(self) -> str:
        return f"edit {self.pk} of text {self.text_id}"


class DeletedText(models.Model):
    """All that remains of a deleted text. Its fingerprints keep an import from bringing it back."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="deleted_texts")
    wording = models.CharField(max_length=16)
    imported_wording = models.CharField(max_length=16, blank=True)

    def __str__(self) -> str:
        return self.wording


class Sentence(models.Model):
    text = models.ForeignKey(Text, models.CASCADE, related_name="sentences", db_index=False)
    position = models.PositiveIntegerField()
    paragraph = models.PositiveIntegerField()
    content = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "position"], name="sentence_place")]

    def __str__(self) -> str:
        return self.content
