import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0003_count_only_with_consent"),
    ]

    operations = [
        migrations.RenameModel("Upload", "FileChunk"),
        migrations.AddField(
            model_name="heartbeat",
            name="queue",
            field=models.CharField(
                choices=[("quick", "Quick"), ("long", "Long")], default="quick", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="version",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="ranking",
            name="version",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="task",
            name="parent",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pieces",
                to="annotator.task",
            ),
        ),
        migrations.AddField(
            model_name="task",
            name="seconds",
            field=models.FloatField(default=0),
        ),
        migrations.AlterField(
            model_name="filechunk",
            name="task",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chunks",
                to="annotator.task",
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="seconds",
            field=models.FloatField(default=0),
        ),
        migrations.AlterField(
            model_name="task",
            name="kind",
            field=models.CharField(
                choices=[
                    ("experiment", "Experiment"),
                    ("piece", "Piece"),
                    ("summary", "Summary"),
                    ("import", "Import"),
                    ("export", "Export"),
                    ("report", "Report"),
                ],
                max_length=10,
            ),
        ),
    ]
