"""The teacher's page of texts: adding them, and retiring a broken one."""

from itertools import chain

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from annotator.accounts.access import action, back, study_view
from annotator.models import Flag, Study, Task
from annotator.models.corpus import load_paragraphs
from annotator.pages.live import live_page, number_in, respond
from annotator.texts import uploads
from annotator.texts.editing import retire
from annotator.texts.planning import handed_out
from summarizer.formats import MAX_FILE_BYTES, ReadOptions, Source
from summarizer.language import suspicious


@study_view
@require_safe
def texts_page(request: HttpRequest, study: Study) -> HttpResponse:
    flagged = Exists(Flag.objects.filter(text=OuterRef("pk")))
    texts = study.all_texts.select_related("genre").prefetch_related("flags")
    page = Paginator(texts.order_by(flagged.desc(), "number"), 100).get_page(
        request.GET.get("page")
    )
    ids = {text.pk for text in page}
    frozen = handed_out(study.all_texts.filter(pk__in=ids)).values_list("pk", flat=True)
    editable = load_paragraphs(ids - set(frozen))
    rows = [
        (
            text,
            text.pk in editable,
            len(suspicious(list(chain(*editable.get(text.pk, []))), text.language)),
        )
        for text in page
    ]
    limits = {"most_bytes": MAX_FILE_BYTES, "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES}
    finished = study.tasks.filter(kind=Task.Kind.IMPORT, state=Task.State.DONE)
    upload = finished.filter(pk=number_in(request, "import", 0, 0, 2**62)).first()
    context = {"study": study, "page": page, "rows": rows, "upload": upload, **limits}
    return render(request, "texts/texts.html", context)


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


@study_view
@action
def retire_text(request: HttpRequest, study: Study, text_id: int) -> HttpResponse:
    text = get_object_or_404(study.all_texts, pk=text_id)
    retire(text, retired=request.POST.get("change") == "retire")
    return back(request)
