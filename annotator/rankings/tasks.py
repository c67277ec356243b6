from annotator.models import Job
from annotator.rankings.retraining import retrain
from annotator.rankings.saved_models import rebuild
from annotator.workers import claims
from annotator.workers.app import celery_task
from annotator.workers.queues import RETRAIN


@celery_task(RETRAIN)
def retrain_fold(job_id: int) -> None:
    claims.run(Job, job_id, lambda job: rebuild(job) if job.fold == Job.WHOLE else retrain(job))
