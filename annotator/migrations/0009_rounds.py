"""Each study gets its first round, which holds its students' ballots and leases so far."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def add_first_rounds(apps: Any, schema_editor: Any) -> None:
    studies, rounds, ballots, leases = (
        apps.get_model("annotator", name)._base_manager.using(schema_editor.connection.alias)
        for name in ("Study", "Round", "Ballot", "Lease")
    )
    for study in studies.order_by("pk"):
        first = rounds.create(study=study, kind="first", opens_at=study.created)
        ballots.filter(annotator__study=study, annotator__is_student=True).update(round=first)
        leases.filter(study=study).update(round=first)


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0008_groups_and_references"),
    ]

    operations = [
        migrations.AddField(
            model_name="ballot",
            name="revealed",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("first", "First round"),
                            ("lesson", "Lesson"),
                            ("homework", "Homework"),
                        ],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100)),
                ("for_everyone", models.BooleanField(default=True)),
                ("count", models.PositiveIntegerField(blank=True, null=True)),
                ("opens_at", models.DateTimeField(blank=True, null=True)),
                ("closes_at", models.DateTimeField(blank=True, null=True)),
                ("closed", models.BooleanField(default=False)),
                ("revealed_at", models.DateTimeField(blank=True, null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("groups", models.ManyToManyField(related_name="rounds", to="annotator.group")),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="annotator.study",
                    ),
                ),
                ("texts", models.ManyToManyField(related_name="rounds", to="annotator.text")),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="ballot",
            name="round",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="ballots",
                to="annotator.round",
            ),
        ),
        migrations.AddField(
            model_name="lease",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotator.round",
            ),
        ),
        migrations.CreateModel(
            name="Viewer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("late", models.BooleanField(default=False)),
                (
                    "annotator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="viewings",
                        to="annotator.annotator",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="viewers",
                        to="annotator.round",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "first")), fields=("study",), name="round_first"
            ),
        ),
        migrations.AddConstraint(
            model_name="viewer",
            constraint=models.UniqueConstraint(fields=("round", "annotator"), name="viewer_once"),
        ),
        migrations.RunPython(add_first_rounds),
    ]
