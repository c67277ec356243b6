"""The endpoints that take corpora in and give them out."""

from typing import Any, Literal

from django.http import HttpRequest, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from ninja import File, Form, Query, Router, Schema, Status, UploadedFile

from annotator.accounts.access import STAFF, study_for, user_of
from annotator.db.transactions import writing
from annotator.models import Study, Task
from annotator.pages.downloads import task_download
from annotator.studies.lookup import clean_name
from annotator.texts import uploads
from annotator.texts.exporting import ExportOptions, request_export
from annotator.workers.api import describe_task
from summarizer.formats import ReadOptions, Source

router = Router(auth=STAFF, tags=["Corpora"])


class ImportIn(Schema):
    text: str = ""
    language: str | None = None
    genre: str | None = None
    encoding: str | None = None
    text_column: str | None = None
    one_sentence_per_line: bool = False
    first_position: Literal["0", "1"] | None = None
    same_id: Literal["replace", "add"] | None = None
    skip_mismatches: bool = False
    column: list[str] = []
    dry_run: bool = False


@router.post("/{name}/imports", response={202: dict})
def start_import(
    request: HttpRequest,
    name: str,
    options: Form[ImportIn],
    files: File[list[UploadedFile] | None] = None,
) -> Status[dict[str, Any]]:
    """Have a worker import files, or pasted `text`. A new name makes a study, open at once.

    Each `column` is HEADER=MEANING. With `dry_run`, the study must exist and nothing is added:
    the import ends in the state `asking`, with a `preview`.
    """
    reading = ReadOptions(**options.model_dump(exclude={"text", "dry_run"}))
    sources = [Source(file.name or "", file.read()) for file in files or []]
    if options.text:
        sources.append(uploads.pasted(options.text, "", reading))
    if sources and not options.dry_run:
        with writing():
            Study.objects.get_or_create(name=clean_name(name), defaults={"owner": user_of(request)})
    study = study_for(request, clean_name(name))
    task = uploads.request_import(study, sources, reading, preview=options.dry_run)
    return Status(202, {"id": task.pk, "state": task.state})


@router.get("/{name}/imports/{id:task_id}")
def import_state(request: HttpRequest, name: str, task_id: int) -> dict[str, Any]:
    """The state `asking` names an option and its choices: send the files again with one of them.

    `tables` says how each table was read, and `notes` what was left out.
    """
    study = study_for(request, name)
    task = get_object_or_404(study.tasks, pk=task_id, kind=Task.Kind.IMPORT)
    return {**describe_task(task), "join_code": study.join_code, **(task.result or {})}


class ExportIn(Schema):
    format: str = "jsonl"
    genre: str = ""
    with_wording: bool = False
    include: list[str] = []
    method: str = ExportOptions.method
    rate: float = ExportOptions.rate


@router.get("/{name}/export")
def export(request: HttpRequest, name: str, options: Query[ExportIn]) -> StreamingHttpResponse:
    """Get the study in a `format`.

    Those are jsonl, csv, xlsx, votes-csv, votes-xlsx, tidy-csv, tidy-parquet, scores-csv,
    scores-parquet, arff, release and summaries.
    It waits for a worker to write the file; hanging up cancels that. A release holds `genre`,
    `title`, `study`, `instructions`, `groups` and the texts' other keys only where `include`
    names them.
    Summaries take a `rate`, and a `method`, which may also be `votes` or `estimate`.
    """
    chosen = ExportOptions(**options.model_dump())
    return task_download(request_export(study_for(request, name), chosen))
