"""What a teacher changes in a running study. Whatever can change a result retrains its genre."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.errors import RefusalError
from annotator.models import Annotator, Ballot, Lease, Study, Text
from annotator.models.studies import new_join_code
from annotator.studies.counting import lapse, mark_stale, recount
from annotator.transactions import batches, delete_gradually, flush_log, writing


def set_state(study: Study, state: Study.State) -> None:
    with writing():
        if state == Study.State.OPEN:
            if not study.texts.exists():
                raise RefusalError(_("Add some texts before you open the study."))
            if study.closes_at and study.closes_at <= timezone.now():
                study.closes_at = None
        study.state = state
        study.save(update_fields=["state", "closes_at"])


def replace_code(study: Study) -> None:
    """Shut out whoever has only the old code. Those who have joined go on as before."""
    with writing():
        Study.objects.filter(pk=study.pk).update(join_code=new_join_code())


def retire(text: Text, *, retired: bool) -> None:
    with writing():
        Text.with_hidden.filter(pk=text.pk).update(retired=retired)
        mark_stale(text.genre_id)


def exclude_ballot(ballot: Ballot, *, excluded: bool) -> None:
    with writing():
        Ballot.objects.filter(pk=ballot.pk).update(excluded=excluded)
        recount(Annotator.objects.filter(pk=ballot.annotator_id))


def exclude(annotators: QuerySet[Annotator], *, excluded: bool) -> None:
    """Take all their ballots out of the results, later ones too, or put them back."""
    for ids in batches(list(annotators.values_list("pk", flat=True)), 50):
        with writing():
            people = Annotator.objects.filter(pk__in=ids)
            people.update(excluded=excluded)
            recount(people.prefetch_related("study"))


def release_texts(annotators: QuerySet[Annotator]) -> None:
    """Offer the texts that they hold to others. A ballot that still comes is taken."""
    with writing():
        lapse(Lease.objects.filter(annotator__in=annotators))


def reset_claim(annotator: Annotator, *, same_person: bool) -> None:
    """Let a student number be claimed again.

    For the same person on a new device it keeps its ballots and consent. Otherwise those stay
    with whoever took the number, who is excluded, and the number starts afresh.
    """
    with writing():
        lapse(annotator.leases.all())
        claimant = Annotator.objects.filter(pk=annotator.pk).exclude(number="")
        if claimant.update(token_digest=None) and not same_person:
            listed = claimant.values("study_id", "number", "number_key", "name").get()
            claimant.update(number="", number_key="", name="")
            exclude(Annotator.objects.filter(pk=annotator.pk), excluded=True)
            Annotator.objects.create(is_student=True, **listed)


def transfer(study: Study, owner: User) -> None:
    with writing():
        Study.objects.filter(pk=study.pk).update(owner=owner)


def delete_study(study: Study) -> None:
    set_state(study, Study.State.CLOSED)
    delete_gradually(Text.with_hidden.filter(study=study))
    delete_gradually(study.annotators.all())
    with writing():
        study.delete()
    flush_log()
