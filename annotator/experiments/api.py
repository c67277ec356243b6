"""The endpoints that add, list and delete outside systems."""

from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import File, Form, Router, Schema, Status, UploadedFile

from annotator.accounts.access import STAFF, study_for
from annotator.experiments import systems
from annotator.models import Task
from annotator.workers.api import describe_task
from summarizer.formats import Source

router = Router(auth=STAFF, tags=["Outside systems"])


class SystemIn(Schema):
    system: str
    score_column: str = ""
    first_position: str = ""
    encoding: str = ""
    partial: bool = False
    replace: bool = False


@router.post("/{name}/systems", response={202: dict}, url_name="systems")
def add_system(
    request: HttpRequest, name: str, options: Form[SystemIn], file: File[UploadedFile]
) -> Status[dict[str, Any]]:
    """Have a worker read a system's scores or picks. Ask how it went by the id in the answer."""
    study, source = study_for(request, name), Source(file.name or "", file.read())
    reading = options.model_dump(exclude={"system"})
    task = systems.request_system(study, options.system, source, **reading)
    return Status(202, {"id": task.pk, "state": task.state})


@router.get("/{name}/systems", url_name="systems")
def list_systems(request: HttpRequest, name: str) -> list[dict[str, Any]]:
    counts = systems.system_names(study_for(request, name))
    return [{"system": system, "texts": texts} for system, texts in counts.items()]


@router.delete("/{name}/systems", response={204: None}, url_name="systems")
def delete_system(request: HttpRequest, name: str, system: str) -> Status[None]:
    if system not in systems.system_names(study := study_for(request, name)):
        raise Http404
    systems.delete_system(study, system)
    return Status(204, None)


@router.get("/{name}/systems/uploads/{id:task_id}")
def system_upload(request: HttpRequest, name: str, task_id: int) -> dict[str, Any]:
    """`notes` say how the file was read. A failure may name an `option` and its `choices`."""
    task = get_object_or_404(study_for(request, name).tasks, pk=task_id, kind=Task.Kind.SYSTEM)
    return {**describe_task(task), **(task.result or {})}
