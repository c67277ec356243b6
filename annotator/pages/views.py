"""Cancelling a task, and fetching the file that one has made."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from annotator.accounts.access import action, back, study_view
from annotator.models import Study, Task
from annotator.pages.downloads import attachment
from annotator.pages.live import live_page, respond
from annotator.workers.files import stream_output
from annotator.workers.submitting import cancel


@study_view
@action
def cancel_task(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    cancel(get_object_or_404(study.tasks, pk=task_id, parent=None))
    return back(request)


@live_page
def download_page(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    task = get_object_or_404(study.tasks, pk=task_id, kind__in=Task.DOWNLOADS)
    return respond(request, "pages/download.html", {"study": study, "task": task})


@study_view
@require_safe
def download_file(request: HttpRequest, study: Study, task_id: int) -> StreamingHttpResponse:
    task = get_object_or_404(
        study.tasks, pk=task_id, kind__in=Task.DOWNLOADS, state=Task.State.DONE
    )
    headers = {**attachment(task.request["name"]), "Content-Length": (task.result or {})["size"]}
    return StreamingHttpResponse(stream_output(task), task.request["media_type"], headers=headers)
