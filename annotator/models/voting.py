import secrets

from django.db import models
from django.db.models import Q

from annotator.models.studies import Study, Text


def new_annotator_key() -> str:
    return secrets.token_hex(6)


class Annotator(models.Model):
    """A student of one study, or someone whose ballots were imported into it."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="annotators", db_index=False)
    key = models.CharField(max_length=200, default=new_annotator_key)  # the id in corpus files
    token_digest = models.CharField(max_length=64, null=True, blank=True, unique=True)
    simulated = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "key"], name="annotator_key")]

    def __str__(self) -> str:
        return self.key


class Lease(models.Model):
    """A text was handed to an annotator, who has not yet voted on it.

    Until `held_until` it keeps one of the text's places. A lapsed lease, where that is null, keeps
    none but still lets a late ballot in.
    """

    study = models.ForeignKey(Study, models.CASCADE, related_name="leases", db_index=False)
    annotator = models.ForeignKey(Annotator, models.CASCADE, related_name="leases", db_index=False)
    text = models.ForeignKey(Text, models.CASCADE, related_name="leases")
    held_until = models.DateTimeField(null=True)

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


class Ballot(models.Model):
    class State(models.TextChoices):
        COUNTED = "counted"
        STAGED = "staged"  # hidden until its import is complete

    annotator = models.ForeignKey(Annotator, models.CASCADE, related_name="ballots", db_index=False)
    text = models.ForeignKey(Text, models.CASCADE, related_name="ballots")
    version = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.COUNTED)
    created = models.DateTimeField(auto_now_add=True)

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
