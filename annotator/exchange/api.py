"""The endpoints that take corpora in and give them out."""

from typing import Any, Literal

from django.http import HttpRequest, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from ninja import File, Form, Query, Router, Schema, Status, UploadedFile

from annotator.accounts.access import STAFF, study_for, user_of
from annotator.downloads import attachment
from annotator.errors import RefusalError
from annotator.exchange import uploads
from annotator.exchange.exporting import EXTENSIONS, download_name, export_apart
from annotator.exchange.release_fields import included_fields
from annotator.models import Study, Task
from annotator.studies.lookup import check_genre, clean_name
from annotator.transactions import writing
from summarizer.corpus.reading import ReadOptions, Source
from summarizer.corpus.writing import FORMATS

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


@router.post("/{name}/imports", response={202: dict})
def start_import(
    request: HttpRequest,
    name: str,
    options: Form[ImportIn],
    files: File[list[UploadedFile] | None] = None,
) -> Status[dict[str, Any]]:
    """Have a worker import files, or pasted `text`. A new name makes a study, open at once."""
    reading = ReadOptions(**options.model_dump(exclude={"text"}))
    sources = [Source(file.name or "", file.read()) for file in files or []]
    if options.text:
        sources.append(uploads.pasted(options.text, "", reading))
    if sources:
        with writing():
            Study.objects.get_or_create(name=clean_name(name), defaults={"owner": user_of(request)})
    task = uploads.request_import(study_for(request, clean_name(name)), sources, reading)
    return Status(202, {"id": task.pk, "state": task.state})


@router.get("/{name}/imports/{id:task_id}")
def import_state(request: HttpRequest, name: str, task_id: int) -> dict[str, Any]:
    """The state `asking` names an option and its choices: send the files again with one of them."""
    study = study_for(request, name)
    task = get_object_or_404(study.tasks, pk=task_id, kind=Task.Kind.IMPORT)
    outcome = {"state": task.state, "percent": task.percent, "error": task.error}
    return {"id": task.pk, "join_code": study.join_code, **outcome, **(task.result or {})}


@router.get("/{name}/export")
def export(
    request: HttpRequest,
    name: str,
    format: str = "jsonl",
    with_wording: bool = False,
    include: Query[list[str] | None] = None,
    genre: str = "",
) -> StreamingHttpResponse:
    """Stream the study: jsonl, csv, xlsx, votes-csv, votes-xlsx, arff, release or summaries.

    A release holds `genre`, `title`, `study`, `instructions` and the texts' other keys only where
    `include` names them.
    """
    study = study_for(request, name)
    if format not in EXTENSIONS:
        raise RefusalError(f"The formats are {', '.join(EXTENSIONS)}.")
    check_genre(study, genre)
    kind = FORMATS[format].media_type if format in FORMATS else "text/plain; charset=utf-8"
    fields = included_fields(study, format, include or [], genre)
    chunks = export_apart(study, format, with_wording=with_wording, include=fields, genre=genre)
    return StreamingHttpResponse(chunks, kind, headers=attachment(download_name(study, format)))
