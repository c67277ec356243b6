"""Erasing participants, and keeping their ballots from coming back in an earlier export."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from annotator.models import Annotator, Study, Withdrawal
from annotator.studies.counting import recount
from annotator.tokens import digest
from annotator.transactions import batches, flush_log, writing


def withdraw(annotators: QuerySet[Annotator]) -> None:
    """Erase participants with all that they sent."""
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
    flush_log()


def withdrawn(study: Study, keys: Iterable[str]) -> set[str]:
    """Return those of these annotators who have been erased."""
    found = Withdrawal.objects.filter(Q(study=study) | Q(study=None))
    digests = set(found.values_list("key_digest", flat=True))
    return {key for key in keys if digest(key) in digests} if digests else set()
