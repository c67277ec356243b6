"""What is stored beside a text and is never a vote."""

from django.db import models

from annotator.models.fields import JSONText
from annotator.models.studies import Text


class Reference(models.Model):
    """The teacher's own answer."""

    text = models.OneToOneField(Text, models.CASCADE, related_name="reference")
    positions = JSONText(default=list)
    notes = JSONText(default=dict)  # by position, which JSON spells as a string

    def __str__(self) -> str:
        return f"reference for text {self.text_id}"


class SystemScores(models.Model):
    """An outside system's score for each sentence of a text."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="system_scores", db_index=False)
    system = models.CharField(max_length=100)
    scores = JSONText()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "system"], name="system_once")]

    def __str__(self) -> str:
        return f"{self.system} on text {self.text_id}"
