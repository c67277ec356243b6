from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0012_email_addresses"),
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
                    ("system", "System"),
                    ("export", "Export"),
                    ("report", "Report"),
                ],
                max_length=10,
            ),
        ),
    ]
