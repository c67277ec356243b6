import django.db.models.deletion
from django.db import migrations, models

import annotator.models.fields
import annotator.models.studies


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0007_openings"),
    ]

    operations = [
        migrations.AddField(
            model_name="annotator",
            name="attributes",
            field=annotator.models.fields.JSONText(default=dict),
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "join_code",
                    models.CharField(
                        default=annotator.models.studies.new_join_code, max_length=16, unique=True
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="groups",
                        to="annotator.study",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="annotator",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="annotators",
                to="annotator.group",
            ),
        ),
        migrations.CreateModel(
            name="Reference",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("positions", annotator.models.fields.JSONText(default=list)),
                ("notes", annotator.models.fields.JSONText(default=dict)),
                (
                    "text",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reference",
                        to="annotator.text",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SystemScores",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("system", models.CharField(max_length=100)),
                ("scores", annotator.models.fields.JSONText()),
                (
                    "text",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="system_scores",
                        to="annotator.text",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="group",
            constraint=models.UniqueConstraint(fields=("study", "name"), name="group_name"),
        ),
        migrations.AddConstraint(
            model_name="systemscores",
            constraint=models.UniqueConstraint(fields=("text", "system"), name="system_once"),
        ),
    ]
