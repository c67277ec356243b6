"""Excluding people and ballots, releasing held texts, and locking or resetting a number."""

from django.db.models import QuerySet

from annotator.db.transactions import batches, study_of, writing
from annotator.models import Annotator, Ballot, Lease
from annotator.models.counts import lapse, recount


def exclude_ballot(ballot: Ballot, *, excluded: bool) -> None:
    with writing(ballot.annotator.study_id):
        Ballot.objects.filter(pk=ballot.pk).update(excluded=excluded)
        recount(Annotator.objects.filter(pk=ballot.annotator_id))


def exclude(annotators: QuerySet[Annotator], *, excluded: bool) -> None:
    """Take all their ballots out of the results, later ones too, or put them back."""
    for ids in batches(list(annotators.values_list("pk", flat=True)), 50):
        people = Annotator.objects.filter(pk__in=ids)
        with writing(study_of(people)):
            people.update(excluded=excluded)
            recount(people)


def release_texts(annotators: QuerySet[Annotator]) -> None:
    """Offer the texts that they hold to others. A ballot that still comes is taken."""
    with writing(study_of(annotators)):
        lapse(Lease.objects.filter(annotator__in=annotators))


def lock_number(annotator: Annotator, *, locked: bool) -> None:
    """Take back a student's signing out, so that only their token leads to their number."""
    with writing(annotator.study_id):
        Annotator.objects.filter(pk=annotator.pk).update(signed_out=not locked)


def reset_claim(annotator: Annotator, *, same_person: bool) -> None:
    """Let a student number be claimed again.

    For the same person on a new device it keeps its ballots and consent. Otherwise those stay
    with whoever took the number, who is excluded and earns no credit, and the number starts afresh.
    """
    with writing(annotator.study_id):
        lapse(annotator.leases.all())
        claimant = Annotator.objects.filter(pk=annotator.pk).exclude(number_key="")
        if claimant.update(token_digest=None) and not same_person:
            fields = ("study_id", "number", "number_key", "name", "email", "group_id", "attributes")
            listed = claimant.values(*fields).get()
            # `number` stays, to show which they took.
            claimant.update(number_key="", name="", email="", attributes={})
            exclude(Annotator.objects.filter(pk=annotator.pk), excluded=True)
            Annotator.objects.create(is_student=True, **listed)
