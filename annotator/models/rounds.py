from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotator.db import sql
from annotator.models.groups import Group
from annotator.models.studies import Study, Text

if TYPE_CHECKING:
    from annotator.models.voting import Annotator

DISCUSSION_TIME = timedelta(hours=2)  # phones show a reveal unasked for this long


class Round(models.Model):
    """Offers some of a study's texts to some or all of its groups, for a time.

    Each study has one first round. It offers everyone the texts that are in no other round, under
    the study's own settings: its texts for each student, its closing time and `reveal`.
    """

    class Kind(models.TextChoices):
        FIRST = "first", _("First round")
        LESSON = "lesson", _("Lesson")
        HOMEWORK = "homework", _("Homework")

    class Status(models.TextChoices):
        PLANNED = "planned", _("Not started")
        OPEN = "open", _("Open")
        CLOSED = "closed", _("Closed")
        REVEALED = "revealed", _("Revealed")

    study = models.ForeignKey(Study, models.CASCADE, related_name="rounds")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=100, blank=True)
    texts = models.ManyToManyField(Text, related_name="rounds")
    # Not implied by an empty `groups`, or deleting a group would reveal its rounds to the others.
    for_everyone = models.BooleanField(default=True)
    groups = models.ManyToManyField(Group, related_name="rounds")
    count = models.PositiveIntegerField(null=True, blank=True)  # for each student; null: all
    opens_at = models.DateTimeField(null=True, blank=True)  # null until it is started
    closes_at = models.DateTimeField(null=True, blank=True)
    closed = models.BooleanField(default=False)  # by the teacher
    revealed_at = models.DateTimeField(null=True, blank=True)
    version = models.PositiveIntegerField(default=0)  # rises with each edit, which phones notice

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["study"], condition=Q(kind="first"), name="round_first")
        ]

    def __str__(self) -> str:
        return self.name or gettext("First round")

    @property
    def is_first(self) -> bool:
        return self.kind == self.Kind.FIRST

    @property
    def is_lesson(self) -> bool:
        return self.kind == self.Kind.LESSON

    @property
    def target(self) -> int | None:
        """The number of texts for each student, if it sets one."""
        return self.study.texts_per_student if self.is_first else self.count

    @property
    def deadline(self) -> datetime | None:
        return self.study.closes_at if self.is_first else self.closes_at

    @property
    def is_overdue(self) -> bool:
        return self.deadline is not None and self.deadline <= timezone.now()

    @property
    def status(self) -> Status:
        """Its own status. Nobody votes in an open round unless the study is open too."""
        now = timezone.now()
        if self.revealed_at or (self.is_first and self.study.shows_first_round):
            return self.Status.REVEALED
        if self.closed or self.is_overdue:
            return self.Status.CLOSED
        return self.Status.OPEN if self.opens_at and self.opens_at <= now else self.Status.PLANNED

    @property
    def offered(self) -> models.QuerySet[Text]:
        """Its texts that are in use, in the study's order."""
        return self.study.texts.filter(rounds=None if self.is_first else self).order_by("number")

    @property
    def members(self) -> models.QuerySet["Annotator"]:
        """Its class: the students of its groups, or once it is revealed, those who then were.

        Simulated annotators stand in for students. Imported ones belong to no class.
        """
        people = self.study.annotators.all()
        if self.revealed_at and not self.is_first:
            return people.filter(viewings__round=self, viewings__late=False)
        people = people.filter(Q(is_student=True) | Q(simulated=True))
        return people if self.for_everyone else people.filter(group__in=self.groups.all())


class Viewer(models.Model):
    """A student to whom a round was revealed, which no later change of group takes back."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="viewers", db_index=False)
    annotator = models.ForeignKey("Annotator", models.CASCADE, related_name="viewings")
    late = models.BooleanField(default=False)  # they came to its groups after the reveal

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "annotator"], name="viewer_once")]

    def __str__(self) -> str:
        return f"annotator {self.annotator_id} of round {self.round_id}"


class StudentRound(NamedTuple):
    """A round that is open or revealed to one student. Every ballot reads these."""

    id: int
    kind: str
    name: str
    target: int | None
    revealed: bool
    recent: bool  # revealed within the DISCUSSION_TIME
    recorded: bool  # they are among its viewers


STUDENT_ROUNDS = """
    SELECT id, kind, name, "count", revealed_at IS NOT NULL, revealed_at > %s, seen FROM (
        SELECT *, EXISTS (
            SELECT 1 FROM annotator_viewer WHERE round_id = annotator_round.id AND annotator_id = %s
        ) AS seen FROM annotator_round WHERE study_id = %s AND (revealed_at IS NOT NULL
            OR NOT closed AND opens_at <= %s AND (closes_at IS NULL OR closes_at > %s))
    ) this WHERE for_everyone OR seen OR EXISTS (
        SELECT 1 FROM annotator_round_groups WHERE round_id = this.id AND group_id = %s
    ) ORDER BY COALESCE(revealed_at, opens_at) DESC, id DESC
"""


def rounds_of(annotator: "Annotator") -> list[StudentRound]:
    """Return the rounds that are open or revealed to a student, the latest to become so first."""
    study, now = annotator.study, timezone.now()
    values = (now - DISCUSSION_TIME, annotator.pk, study.pk, now, now, annotator.group_id)
    rounds = []
    for found in map(StudentRound._make, sql.run(STUDENT_ROUNDS, *values)):
        if found.kind != Round.Kind.FIRST:
            rounds.append(found)
        elif found.revealed or not study.is_past_closing:
            rounds.append(found._replace(target=study.texts_per_student))
    return rounds
