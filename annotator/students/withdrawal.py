"""Erasing participants, and keeping their ballots from coming back in an earlier export."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from annotator.db.transactions import batches, flush_log, writing
from annotator.models import Annotator, Study, Task, Withdrawal
from annotator.models.counts import recount
from annotator.tokens import digest
from annotator.workers.submitting import delete


def withdraw(annotators: QuerySet[Annotator]) -> None:
    """Erase participants with all that they sent, and the stored exports that hold it."""
    for ids in batches(list(annotators.values_list("pk", flat=True)), 25):
        with writing():
            leaving = Annotator.objects.filter(pk__in=ids)
            leaving.update(excluded=True)
            # The row lock orders this with an import that is staging ballots of theirs.
            people = list(leaving.select_for_update().prefetch_related("study"))
            recount(people)
            Withdrawal.objects.bulk_create(
                Withdrawal(study=None if one.is_student else one.study, key_digest=digest(one.key))
                for one in people
            )
            leaving.delete()
        delete(Task.objects.filter(study__in={one.study for one in people}, kind=Task.Kind.EXPORT))
    flush_log()


def withdrawn(study: Study, keys: Iterable[str]) -> set[str]:
    """Return those of these annotators who have been erased."""
    found = Withdrawal.objects.filter(Q(study=study) | Q(study=None))
    digests = set(found.values_list("key_digest", flat=True))
    return {key for key in keys if digest(key) in digests} if digests else set()
