from typing import Any

from django.db import migrations, models
from django.db.models.functions import Substr
from django.utils.text import Truncator


def fill_openings(apps: Any, schema_editor: Any) -> None:
    firsts = apps.get_model("annotator", "Sentence").objects.filter(position=0)
    texts = apps.get_model("annotator", "Text")._base_manager
    unnamed = firsts.filter(text__title="", text__key__regex="^[0-9a-f]{12,}$")
    for pk, content in list(unnamed.values_list("text", Substr("content", 1, 100))):
        texts.filter(pk=pk).update(opening=Truncator(content).chars(40, "…"))


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0004_queues_and_versions"),
    ]

    operations = [
        migrations.AlterField(
            model_name="task",
            name="kind",
            field=models.CharField(
                choices=[
                    ("experiment", "Experiment"),
                    ("piece", "Piece"),
                    ("summary", "Summary"),
                    ("import", "Import"),
                    ("roster", "Roster"),
                    ("export", "Export"),
                    ("report", "Report"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="text",
            name="opening",
            field=models.TextField(blank=True),
        ),
        migrations.RunPython(fill_openings, migrations.RunPython.noop),
    ]
