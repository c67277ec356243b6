from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

USUAL_WEIGHT = 6.0


def restart_jobs(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """The workers plan a job for each genre. Until it has run, the old rankings serve as stale."""
    database = editor.connection.alias  # a backup's, when one is restored
    apps.get_model("annotator", "Job").objects.using(database).delete()
    rankings = apps.get_model("annotator", "Ranking").objects.using(database)
    rankings.update(revision=0)
    rankings.filter(method="crowd", scores__isnull=False).update(prior_weight=USUAL_WEIGHT)


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0013_systems_tasks"),
    ]

    operations = [
        migrations.RemoveConstraint(model_name="job", name="job_once"),
        migrations.RemoveField(model_name="job", name="fold"),
        migrations.AddField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[("rankings", "Rankings"), ("model", "Model")],
                default="rankings",
                max_length=10,
            ),
        ),
        migrations.RemoveField(model_name="ranking", name="posterior"),
        migrations.AddField(
            model_name="ranking", name="prior_weight", field=models.FloatField(null=True)
        ),
        migrations.AddField(
            model_name="savedmodel", name="sampled", field=models.BooleanField(default=False)
        ),
        migrations.RunPython(restart_jobs),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(fields=("genre", "method", "kind"), name="job_once"),
        ),
    ]
