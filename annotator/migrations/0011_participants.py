import django.db.models.deletion
from django.db import migrations, models

import annotator.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0010_saved_models"),
    ]

    operations = [
        migrations.AddField(
            model_name="study",
            name="procedure",
            field=annotator.models.fields.JSONText(default=dict),
        ),
        migrations.CreateModel(
            name="Answers",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("given", annotator.models.fields.JSONText(default=dict)),
                (
                    "annotator",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="annotator.annotator",
                    ),
                ),
            ],
        ),
    ]
