"""Ballots cast before a study got its consent text stop counting until their student agrees."""

from typing import Any

from django.db import migrations
from django.db.models import Count, F


def hide_unconsented(apps: Any, schema_editor: Any) -> None:
    ballots, texts, genres = (
        apps.get_model("annotator", name)._base_manager.using(schema_editor.connection.alias)
        for name in ("Ballot", "Text", "Genre")
    )
    owed = ballots.filter(
        annotator__is_student=True, annotator__consented=None, state__in=["counted", "excluded"]
    ).exclude(annotator__study__consent_text="")
    for text, count in owed.filter(state="counted").values_list("text").annotate(Count("pk")):
        texts.filter(pk=text).update(taken=F("taken") - count)
    genres.filter(pk__in=owed.values("text__genre")).update(revision=F("revision") + 1)
    owed.update(state="private")


class Migration(migrations.Migration):
    dependencies = [("annotator", "0002_withdrawals_and_edits")]
    operations = [migrations.RunPython(hide_unconsented)]
