import django.db.models.deletion
from django.db import migrations, models

import annotator.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0004_queues_and_versions"),
    ]

    operations = [
        migrations.AddField(
            model_name="flag",
            name="dismissed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="study",
            name="removed_revisions",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="DeletedText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("wording", models.CharField(max_length=16)),
                ("imported_wording", models.CharField(blank=True, max_length=16)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deleted_texts",
                        to="annotator.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TextEdit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", annotator.models.fields.JSONText()),
                (
                    "text",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="edits",
                        to="annotator.text",
                    ),
                ),
            ],
        ),
    ]
