import django.db.models.deletion
from django.db import migrations, models

import annotator.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0009_rounds"),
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
                    ("model", "Model"),
                    ("import", "Import"),
                    ("roster", "Roster"),
                    ("export", "Export"),
                    ("report", "Report"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="SavedModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("method", models.CharField(max_length=20)),
                ("version", models.PositiveIntegerField()),
                ("revision", models.PositiveBigIntegerField()),
                ("wordings", annotator.models.fields.JSONText()),
                ("complete", models.BooleanField(default=False)),
                (
                    "genre",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_models",
                        to="annotator.genre",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelChunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.BinaryField()),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chunks",
                        to="annotator.savedmodel",
                    ),
                ),
            ],
        ),
    ]
