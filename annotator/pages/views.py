"""Cancelling a task, and fetching the file that one has made."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from annotator.accounts.access import action, back, study_view
from annotator.accounts.actions import confirm
from annotator.models import Study, Task
from annotator.pages.downloads import attachment
from annotator.pages.live import live_page, respond
from annotator.workers.files import stream_output
from annotator.workers.submitting import cancel

QUICK_TO_REDO = timedelta(seconds=30)


@study_view
@action
def cancel_task(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    task = get_object_or_404(study.tasks, pk=task_id, parent=None)
    if task.is_unfinished and timezone.now() - task.created > QUICK_TO_REDO:
        confirm(
            request,
            _("Stop this task?"),
            _("It is %(percent)d%% done. You would have to start it again from the beginning.")
            % {"percent": task.percent},
            button=_("Stop the task"),
            fields={},
        )
    cancel(task)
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
