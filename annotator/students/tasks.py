from django.utils.translation import gettext as _

from annotator.errors import RefusalError
from annotator.models import Changes, Task
from annotator.workers import claims, files
from annotator.workers.app import celery_task
from summarizer.formats import AmbiguousError, Source, as_pasted

MAX_BYTES = 3_000_000  # so that the preview's form can send it back


@celery_task(Task.Kind.ROSTER)
def read_roster_file(task_id: int) -> None:
    claims.run(Task, task_id, _read)


def _read(task: Task) -> Changes:
    source = Source(task.request["name"], *files.read_files(task))
    try:
        pasted, other_sheets = as_pasted(source, task.request.get("encoding"))
    except AmbiguousError as question:
        asked = {"choices": question.choices}
        return {"state": Task.State.ASKING, "error": str(question), "result": asked}
    files.discard(task.chunks.all())
    if len(pasted.encode()) > MAX_BYTES:
        raise RefusalError(_("This file is too large for a class list. Remove its other columns."))
    return Task.done({"pasted": pasted, "other_sheets": other_sheets})
