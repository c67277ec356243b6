"""Uploading texts, and following their import."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from annotator.accounts.access import action, study_view
from annotator.models import Study, Task
from annotator.pages.live import live_page, number_in, respond
from annotator.texts import uploads
from summarizer.formats import MAX_FILE_BYTES, ReadOptions, Source


@study_view
@action
def add_texts(request: HttpRequest, study: Study) -> HttpResponse:
    typed = {
        name: request.POST.get(name, "").strip()
        for name in ("title", "genre", "language", "encoding")
    }
    sources = [Source(file.name or "", file.read()) for file in request.FILES.getlist("files")]
    # A browser sends only a file's own name, so the page's script sends a folder's paths.
    paths = iter(request.POST.get("paths", "").splitlines())
    sources += [
        Source(next(paths, f.name or ""), f.read()) for f in request.FILES.getlist("folder")
    ]
    options = ReadOptions(
        language=typed["language"] or None,
        genre=typed["genre"] or None,
        encoding=typed["encoding"] or None,
        one_sentence_per_line="lines" in request.POST,
        skip_mismatches="skip" in request.POST,
    )
    if (text := request.POST.get("text", "")).strip():
        sources.append(uploads.pasted(text, typed["title"], options))
    return redirect("import", study.name, uploads.request_import(study, sources, options).pk)


@live_page
def import_page(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    task = get_object_or_404(study.tasks, pk=task_id, kind=Task.Kind.IMPORT)
    if task.state != Task.State.DONE:
        return respond(request, "texts/import.html", {"study": study, "task": task})
    message = _("Texts added: %(texts)d. Ballots added: %(ballots)d. Already there: %(unchanged)d.")
    outcome = task.result or {}
    messages.success(request, message % outcome)
    for note in outcome.get("notes", []):
        messages.success(request, note)
    if outcome.get("withdrawn"):
        message = _("Ballots left out, as their participants have been erased: %(withdrawn)d.")
        messages.success(request, message % outcome)
    if outcome.get("kept"):
        return redirect(f"{reverse('texts', args=[study.name])}?import={task.pk}")
    return redirect("texts", study.name)


@study_view
@action
def answer_import(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    task = get_object_or_404(study.tasks, pk=task_id, kind=Task.Kind.IMPORT)
    uploads.answer(task, request.POST.get("choice", ""))
    return redirect("import", study.name, task.pk)


def upload_form(request: HttpRequest, study: Study) -> dict[str, Any]:
    """Return the context of `texts/upload.html`."""
    finished = study.tasks.filter(kind=Task.Kind.IMPORT, state=Task.State.DONE)
    return {
        "upload": finished.filter(pk=number_in(request, "import", 0, 0, 2**62)).first(),
        "most_bytes": MAX_FILE_BYTES,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
