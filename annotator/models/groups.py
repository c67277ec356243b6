from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeVar

from django.db import models

from annotator.models.studies import Study, new_join_code

FEWEST_VOTERS = 5  # for their ballots to be shown apart where consent is asked

Value = TypeVar("Value")


class Group(models.Model):
    """A class, or a condition of an experiment."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="groups", db_index=False)
    name = models.CharField(max_length=100)
    join_code = models.CharField(max_length=16, unique=True, default=new_join_code)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="group_name")]

    def __str__(self) -> str:
        return self.name


def distinguishable(study: Study) -> set[int]:
    """Return the groups whose ballots can be counted apart without showing who declined consent."""
    groups = set(study.groups.values_list("pk", flat=True))
    if not groups or not study.asks_consent:
        return groups
    return groups - withheld(voters(study).values_list("group", "agreed"))


def voters(study: Study) -> models.QuerySet[Any]:
    """Return the students who have voted. One with a ballot that counts has `agreed`."""
    students = study.annotators.filter(is_student=True)
    counted = students.filter(ballots__state="counted").values("pk")
    return students.filter(pk__in=students.filter(ballots__isnull=False).values("pk")).annotate(
        agreed=models.Q(pk__in=counted)
    )


def withheld(students: Iterable[tuple[Value | None, bool]]) -> set[Value]:
    """Given each voter's group and consent, return the groups that could show who declined.

    Each needs enough voters who agreed. So do the remaining students together, since their ballots
    are the total less those groups'; if they are too few, every group is withheld.
    """
    agreed: Counter[Value | None] = Counter()
    for group, has_agreed in students:
        agreed[group] += has_agreed
    rest = {group for group, count in agreed.items() if group is None or count < FEWEST_VOTERS}
    if rest and sum(agreed[group] for group in rest) < FEWEST_VOTERS:
        rest = set(agreed)
    return {group for group in rest if group is not None}
