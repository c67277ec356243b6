from annotator.models import Changes, Task
from annotator.rankings.jobs import await_rankings
from annotator.results.report import render_report
from annotator.workers import claims, files
from annotator.workers.app import celery_task


@celery_task(Task.Kind.REPORT)
def write_report(task_id: int) -> None:
    claims.run(Task, task_id, lambda task: await_rankings(task) or _write(task))


def _write(task: Task) -> Changes:
    with claims.following_stages(task.percent):
        report = render_report(task.study, task.request["revisions"])
    return Task.done({"size": files.store_output(task, [report.encode()])})
