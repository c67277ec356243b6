"""The endpoints that watch the workers and cancel a task."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from ninja.errors import AuthorizationError

from annotator.accounts.access import STAFF, study_for, user_of
from annotator.db.transactions import snapshot
from annotator.models import Task
from annotator.workers.queues import place_of
from annotator.workers.status import site_status
from annotator.workers.submitting import cancel

router = Router(auth=STAFF, tags=["Workers"])


def describe_task(task: Task) -> dict[str, Any]:
    error = "" if task.is_unfinished else task.error
    progress = {"percent": task.percent, "place": place_of(task)}
    return {"id": task.pk, "state": task.state, "error": error, **progress}


@router.get("/status")
def status(request: HttpRequest) -> dict[str, Any]:
    """Get the state of the workers and their work. For administrators."""
    if not user_of(request).is_superuser:
        raise AuthorizationError
    with snapshot():
        return site_status()


@router.post("/studies/{name}/tasks/{id:task_id}/cancel")
def cancel_task(request: HttpRequest, name: str, task_id: int) -> dict[str, Any]:
    """Cancel an import or a summary, unless it has finished."""
    task = get_object_or_404(study_for(request, name).tasks, pk=task_id, parent=None)
    cancel(task)
    task.refresh_from_db()
    return describe_task(task)
