"""Uploading texts, previewing what they would add, and following their import."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from annotator.accounts.access import action, study_view
from annotator.errors import RefusalError
from annotator.models import Study, Task
from annotator.pages.live import live_page, number_in, respond
from annotator.pages.questions import labelled_choices
from annotator.texts import uploads
from summarizer.formats import MAX_FILE_BYTES, MEANINGS, ROWS, ReadOptions, Source, natural_order

MAX_COLUMNS = 900  # on a preview; Django takes a form of 1,000 fields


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
    folder = [Source(next(paths, f.name or ""), f.read()) for f in request.FILES.getlist("folder")]
    sources += sorted(folder, key=lambda source: natural_order(source.name))  # it sends any order
    options = ReadOptions(
        language=typed["language"] or None,
        genre=typed["genre"] or None,
        encoding=typed["encoding"] or None,
        one_sentence_per_line="lines" in request.POST,
        skip_mismatches="skip" in request.POST,
    )
    has_files = bool(sources)  # pasted text needs no preview
    if (text := request.POST.get("text", "")).strip():
        sources.append(uploads.pasted(text, typed["title"], options))
    task = uploads.request_import(study, sources, options, preview=has_files)
    return redirect("import", study.name, task.pk)


@live_page
def import_page(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    task = get_object_or_404(study.tasks, pk=task_id, kind=Task.Kind.IMPORT)
    if task.state != Task.State.DONE:
        tables, unlisted = _tables(task)
        context = {"study": study, "task": task, "tables": tables, "unlisted": unlisted}
        asked = {"meanings": MEANINGS, "choices": labelled_choices(task.result or {})}
        return respond(request, "texts/import.html", context | asked)
    message = _("Texts added: %(texts)d. Ballots added: %(ballots)d. Already there: %(unchanged)d.")
    outcome = task.result or {}
    messages.success(request, message % outcome)
    if notes := outcome.get("notes"):
        more = [_("… and %(count)s more.") % {"count": len(notes) - 10}] * (len(notes) > 10)
        messages.success(request, "\n".join([*(note[:500] for note in notes[:10]), *more]))
    if remarks := outcome.get("remarks"):
        messages.success(request, " ".join(remarks))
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
    result, form, latest = task.result or {}, request.POST, str(task.request.get("round", 0))
    waits = task.state == Task.State.ASKING or (
        task.state == Task.State.DONE and "option" in result
    )
    if waits and form.get("round", latest) != latest:
        messages.error(request, _("That page was out of date. This is how the import stands now."))
    elif waits:
        changes = _changes(form, task) if "round" in form else {}
        if (choice := form.get("choice")) in result.get("choices", ()):
            columns = [*changes.get("column", ()), choice]
            changes[result["option"]] = columns if result["option"] == "column" else choice
        elif "round" not in form:
            raise RefusalError(_("Choose one of the answers."))
        if "update" in form:  # even if the API began it
            task.request["preview"] = True
        uploads.read_again(task, changes, confirmed="confirm" in form)
    return redirect("import", study.name, task.pk)


def _changes(form: QueryDict, task: Task) -> dict[str, Any]:
    """Read the options on a preview, and the meanings that differ from those it showed."""
    typed = {n: form[n] for n in ("language", "encoding", "first_position") if n in form}
    changes: dict[str, Any] = {name: str(value).strip() or None for name, value in typed.items()}
    changes["one_sentence_per_line"] = "lines" in form
    changes["column"] = [
        f"{place}:{column['header']}={meaning}"
        for table in _tables(task)[0]
        for column in table["columns"]
        if (meaning := form.get(column["field"], column["meaning"])) != column["meaning"]
        for place in table["places"]
    ]
    return changes


def _tables(task: Task) -> tuple[list[dict[str, Any]], int]:
    """List tables that are laid out alike as one, and count the columns that find no room."""
    alike: dict[str, dict[str, Any]] = {}
    count = 0
    # Start from the last table, since a question is always about that one.
    for table in reversed((task.result or {}).get("tables", [])):
        layout = repr([(header, column["meaning"]) for header, column in table["columns"].items()])
        if layout not in alike:
            numbered = enumerate(table["columns"].items(), count)
            columns = [
                column | {"header": header, "field": f"column-{number}"}
                for number, (header, column) in numbered
                if number < MAX_COLUMNS
            ]
            count += len(table["columns"])
            alike[layout] = table | {"row": _(ROWS[table["row"]]), "columns": columns, "places": []}
        alike[layout]["places"].insert(0, table["place"])
    return [t for t in reversed(alike.values()) if t["columns"]], max(count - MAX_COLUMNS, 0)


def upload_form(request: HttpRequest, study: Study) -> dict[str, Any]:
    """Return the context of `texts/upload.html`."""
    finished = study.tasks.filter(kind=Task.Kind.IMPORT, state=Task.State.DONE)
    return {
        "upload": finished.filter(pk=number_in(request, "import", 0, 0, 2**62)).first(),
        "most_bytes": MAX_FILE_BYTES,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
