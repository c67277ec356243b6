from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0011_participants"),
    ]

    operations = [
        migrations.AddField(
            model_name="annotator",
            name="email",
            field=models.CharField(blank=True, max_length=254),
        ),
    ]
