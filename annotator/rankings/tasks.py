from annotator.models import Job
from annotator.rankings.retraining import retrain
from annotator.rankings.saved_models import rebuild
from annotator.workers import claims
from annotator.workers.app import celery_task
from annotator.workers.queues import RETRAIN


@celery_task(RETRAIN)
def run_job(job_id: int) -> None:
    actions = {Job.Kind.RANKINGS: retrain, Job.Kind.MODEL: rebuild}
    claims.run(Job, job_id, lambda job: actions[Job.Kind(job.kind)](job))
