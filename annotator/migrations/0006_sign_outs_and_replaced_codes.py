from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def note_text_versions(apps: Any, schema_editor: Any) -> None:
    """Until now a text could not be edited once it was handed out."""
    texts = apps.get_model("annotator", "Text")._base_manager.filter(pk=models.OuterRef("text"))
    leases = apps.get_model("annotator", "Lease").objects.using(schema_editor.connection.alias)
    leases.update(text_version=models.Subquery(texts.values("version")))


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0005_edits_and_deleted_texts"),
    ]

    operations = [
        migrations.AddField(
            model_name="annotator",
            name="signed_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="lease",
            name="text_version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="ReplacedCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(db_index=True, max_length=16)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replaced_codes",
                        to="annotator.study",
                    ),
                ),
            ],
        ),
        migrations.RunPython(note_text_versions, migrations.RunPython.noop),
    ]
