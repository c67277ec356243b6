import secrets
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotator.models.fields import JSONText
from annotator.models.groups import Group
from annotator.models.rounds import Round, StudentRound, rounds_of
from annotator.models.studies import Study, Text


def new_annotator_key() -> str:
    return secrets.token_hex(6)


class Annotator(models.Model):
    """A student of one study, or someone whose ballots were imported into it."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="annotators", db_index=False)
    key = models.CharField(max_length=200, default=new_annotator_key)  # the id in corpus files
    token_digest = models.CharField(max_length=64, null=True, blank=True, unique=True)
    simulated = models.BooleanField(default=False)
    is_student = models.BooleanField(default=False)  # as opposed to imported
    excluded = models.BooleanField(default=False)
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="annotators")
    attributes = JSONText(default=dict)  # such as a first language; names and values are strings

    # From the roster. Only the teacher's pages and the credit list show these.
    number = models.CharField(max_length=100, blank=True)
    number_key = models.CharField(
        max_length=100, blank=True
    )  # `number` through `as_typed`, for comparing
    name = models.CharField(max_length=200, blank=True)
    email = models.CharField(max_length=254, blank=True)
    # They signed out on a device, so their number can be claimed again.
    signed_out = models.BooleanField(default=False)

    consented = models.BooleanField(null=True)
    consent_time = models.DateTimeField(null=True)
    consent_wording = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "key"], name="annotator_key"),
            models.UniqueConstraint(
                fields=["study", "number_key"], condition=~Q(number_key=""), name="annotator_number"
            ),
        ]

    def __str__(self) -> str:
        """The id under which they get credit."""
        if self.number:
            return self.number
        # Their key is missing from exports if they declined, so it must not stand for them here.
        return (self.token_digest or f"#{self.pk}")[:10] if self.needs_consent else self.key

    @cached_property
    def rounds(self) -> list[StudentRound]:
        """The rounds that are open or revealed to them, as of this transaction."""
        return rounds_of(self)

    @property
    def needs_consent(self) -> bool:
        """Whether their ballots count only if they have agreed."""
        return self.is_student and (self.consented is not None or bool(self.study.consent_text))

    @property
    def ballot_state(self) -> "Ballot.State":
        """The state of a ballot that they cast now."""
        if self.needs_consent and not self.consented:
            return Ballot.State.PRIVATE
        return Ballot.State.EXCLUDED if self.excluded else Ballot.State.COUNTED

    @property
    def owes_consent(self) -> bool:
        return self.needs_consent and self.consented is None

    @property
    def owes_number(self) -> bool:
        """Whether they joined anonymously, and the study has since been given a class list."""
        return self.study.uses_roster and not self.number


class ReplacedCode(models.Model):
    """A former join code. It admits nobody, but still leads those who joined to their study."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="replaced_codes")
    code = models.CharField(max_length=16, db_index=True)

    def __str__(self) -> str:
        return self.code


class Withdrawal(models.Model):
    """All that remains of an erased annotator. It keeps an import from bringing them back."""

    # None for a student, whose random key names nobody else in any study
    study = models.ForeignKey(Study, models.CASCADE, null=True, related_name="+")
    key_digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.key_digest[:8]


class Lease(models.Model):
    """A text was handed to an annotator, who has not yet voted on it.

    Until `held_until` it keeps one of the text's places. Where that is null it keeps none, since it
    has lapsed or its annotator's ballots do not count, but it still lets a ballot in.
    """

    study = models.ForeignKey(Study, models.CASCADE, related_name="leases", db_index=False)
    annotator = models.ForeignKey(Annotator, models.CASCADE, related_name="leases", db_index=False)
    text = models.ForeignKey(Text, models.CASCADE, related_name="leases")
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="+", db_index=False)
    text_version = models.PositiveIntegerField(default=0)  # the last that they were sent
    held_until = models.DateTimeField(null=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["annotator", "text"], name="lease_once"),
            models.UniqueConstraint(
                fields=["annotator"], condition=Q(held_until__isnull=False), name="lease_one_held"
            ),
        ]
        indexes = [models.Index(fields=["study", "held_until"], name="lease_expiry")]

    def __str__(self) -> str:
        return f"text {self.text_id} for annotator {self.annotator_id}"


class Flag(models.Model):
    """A student found a text broken, and skipped it."""

    annotator = models.ForeignKey(Annotator, models.CASCADE, related_name="flags", db_index=False)
    text = models.ForeignKey(Text, models.CASCADE, related_name="flags")
    reason = models.CharField(max_length=500, blank=True)
    dismissed = models.BooleanField(default=False)  # by the teacher

    class Meta:
        constraints = [models.UniqueConstraint(fields=["annotator", "text"], name="flag_once")]

    def __str__(self) -> str:
        return self.reason


class BallotQuerySet(models.QuerySet["Ballot"]):
    def counted(self) -> Self:
        """Keep the ballots that enter results."""
        return self.filter(state=Ballot.State.COUNTED, text__staged=False, text__retired=False)


class Ballot(models.Model):
    class State(models.TextChoices):
        COUNTED = "counted"
        STAGED = "staged"  # hidden until its import is complete
        EXCLUDED = "excluded"  # the ballot or its annotator is excluded
        PRIVATE = "private"  # its annotator has not consented; it earns credit and nothing else

    annotator = models.ForeignKey(Annotator, models.CASCADE, related_name="ballots", db_index=False)
    text = models.ForeignKey(Text, models.CASCADE, related_name="ballots")
    # In which it was cast; null if imported
    round = models.ForeignKey(Round, models.SET_NULL, null=True, related_name="ballots")
    revealed = models.BooleanField(default=False)  # the first round has shown its text's votes
    version = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.COUNTED)
    excluded = models.BooleanField(default=False)  # this ballot, whether or not its annotator is
    seconds = models.FloatField(null=True)  # from handing out to voting; null if imported
    created = models.DateTimeField(auto_now_add=True)

    objects = BallotQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["annotator", "text"], name="ballot_once")]

    def __str__(self) -> str:
        return f"annotator {self.annotator_id} on text {self.text_id}"


class Vote(models.Model):
    ballot = models.ForeignKey(Ballot, models.CASCADE, related_name="votes", db_index=False)
    position = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ballot", "position"], name="vote_once")]

    def __str__(self) -> str:
        return f"position {self.position}"
