from collections import Counter

from django.db import models

from annotator.models.studies import Study, new_join_code

FEWEST_VOTERS = 5  # for their ballots to be shown apart where consent is asked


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
    """Return the groups whose ballots can be counted apart without showing who declined consent.

    Each needs enough voters who agreed. So do the remaining students together, since their ballots
    are the total less those groups'; if they are too few, every such group is withheld.
    """
    groups = set(study.groups.values_list("pk", flat=True))
    if not groups or not study.asks_consent:
        return groups
    students = study.annotators.filter(is_student=True, ballots__isnull=False)
    voted = set(students.values_list("group", flat=True).distinct())
    counted = students.filter(ballots__state="counted").values_list("pk", "group").distinct()
    agreed = Counter(group for _student, group in counted)
    shown = {group for group, count in agreed.items() if group and count >= FEWEST_VOTERS}
    if (rest := voted - shown) and sum(agreed[group] for group in rest) < FEWEST_VOTERS:
        shown = set()
    return shown | (groups - voted)
