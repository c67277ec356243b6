from django.db import models

from annotator.models.studies import Study, new_join_code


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
