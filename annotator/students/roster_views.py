"""The class list: previewing what a paste or a file would add, and correcting what is stored."""

import unicodedata
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from annotator.accounts.access import study_view
from annotator.errors import RefusalError
from annotator.models import Study, Task
from annotator.pages.live import number_in
from annotator.students.roster import (
    add_students,
    changed_students,
    correct_roster,
    find_faults,
    group_sizes,
    listed_students,
    never_joined,
)
from annotator.students.roster_reading import MEANINGS, Line, read_sheet
from annotator.workers.submitting import delete, restart, submit
from summarizer import InputError

ROWS = 230  # each has up to four fields, and Django takes 1,000


@study_view
@require_http_methods(["GET", "POST"])
def roster_page(request: HttpRequest, study: Study) -> HttpResponse:
    pasted, error = request.POST.get("roster", ""), None
    uploads = study.tasks.filter(kind=Task.Kind.ROSTER)
    try:
        if file := request.FILES.get("file"):
            named = {"name": file.name}
            task = submit(study, Task.Kind.ROSTER, named, seconds=1, files=[file.read()])
            return redirect(f"{reverse('roster', args=[study.name])}?file={task.pk}")
        if request.POST.get("step") == "correct":
            return _correct(request, study)
        if "roster" in request.POST:
            return _preview(request, study, pasted)
        if found := uploads.filter(pk=number_in(request, "file", 0, 0, 2**62)).first():
            return _file(request, study, found)
    except (RefusalError, InputError) as refusal:
        error = refusal
    page = Paginator(listed_students(study), ROWS).get_page(request.GET.get("page"))
    lines = [_corrected(request, Line(one.pk, one.number, one.name, one.email)) for one in page]
    find_faults(lines)
    context = {
        "study": study,
        "pasted": pasted,
        "error": error,
        "page": page,
        "has_people": bool(lines),
        "has_emails": study.annotators.exclude(email="").exists(),
        "lines": lines,
        "removed": _removed(request),
        "removable": set(never_joined(study).values_list("pk", flat=True)),
    }
    return render(request, "students/roster.html", context)


def _file(request: HttpRequest, study: Study, task: Task) -> HttpResponse:
    result = task.result or {}
    if task.state == Task.State.DONE:
        return _preview(request, study, result["pasted"], result["other_sheets"])
    if (encoding := request.POST.get("encoding")) in result.get("choices", ()):
        task.request["encoding"] = encoding
        restart(task)
    response = render(request, "students/roster_file.html", {"study": study, "task": task})
    if task.is_unfinished:
        response["Refresh"] = "1"
    return response


def _preview(
    request: HttpRequest, study: Study, pasted: str, other_sheets: list[str] | None = None
) -> HttpResponse:
    """Add a list that is confirmed as it was shown, or that is sent plainly and is not in doubt."""
    sheet, step = read_sheet(pasted), request.POST.get("step")
    chosen = request.POST.getlist("meaning")
    if len(chosen) == len(sheet.meanings) and set(chosen) <= MEANINGS.keys():
        sheet.meanings, sheet.in_doubt = chosen, False
    as_shown = request.POST.get("shown") == " ".join(sheet.meanings)
    lines = [_corrected(request, line) if as_shown else line for line in sheet.lines()]
    removed = _removed(request)
    kept = [line for line in lines if line.index not in removed]
    faulty, one_number = find_faults(kept), sheet.meanings.count("number") == 1
    plain = request.method == "POST" and step is None and not sheet.in_doubt
    updated, groups = len(changed_students(study, kept)), group_sizes(kept)
    if (plain or (step == "add" and as_shown)) and kept and one_number and not faulty:
        added = add_students(study, kept)
        delete(study.tasks.filter(kind=Task.Kind.ROSTER))
        messages.success(request, _("Added to the class list: %(added)d.") % {"added": added})
        if updated:
            messages.success(request, _("Listed students updated: %(n)d.") % {"n": updated})
        return redirect("students", study.name)
    changed = [a for a, b in zip(lines, sheet.lines(), strict=True) if a != b or a.index in removed]
    changed.sort(key=lambda line: bool(line.fault))  # what was typed must not be lost
    shown = list({line.index: line for line in [*changed, *lines]}.values())[:ROWS]
    columns = zip(sheet.headers, sheet.meanings, *sheet.rows[:3], strict=True)
    context: dict[str, Any] = {
        "study": study,
        "pasted": pasted,
        "sheet": sheet,
        "left_out": [*sheet.skipped, *(other_sheets or [])],
        "columns": [
            {
                "field": f"column-{n}",
                "header": header,
                "meaning": meaning,
                "examples": [*filter(None, cells)],
            }
            for n, (header, meaning, *cells) in enumerate(columns, 1)
        ],
        "meanings": MEANINGS,
        "one_number": one_number,
        "lines": sorted(shown, key=lambda line: line.index),
        "count": len(kept),
        "updated": updated,
        "groups": groups[:30],
        "group_count": len(groups),
        "has_emails": "email" in sheet.meanings,
        "kept_columns": list(sheet.kept_columns()),
        "unlisted": len(lines) - len(shown),
        "removable": range(len(lines)),
        "faulty": len(faulty),
        "removed": removed,
    }
    return render(request, "students/roster_preview.html", context)


def _correct(request: HttpRequest, study: Study) -> HttpResponse:
    removed = _removed(request)
    rows = listed_students(study).values_list("pk", "number", "name", "email")
    stored = (Line(*row) for row in rows)
    sent = (line for line in stored if f"number-{line.index}" in request.POST)
    lines = [_corrected(request, line) for line in sent if line.index not in removed]
    correct_roster(study, lines, removed)
    messages.success(request, _("The class list has been saved."))
    return redirect(request.get_full_path())


def _corrected(request: HttpRequest, line: Line) -> Line:
    def typed(field: str, shown: str) -> str:
        value = request.POST.get(f"{field}-{line.index}", shown)
        return unicodedata.normalize("NFKC", value).replace("\0", "").strip()

    number, name = typed("number", line.number)[:200], typed("name", line.name)[:200]
    return replace(line, number=number, name=name, email=typed("email", line.email))


def _removed(request: HttpRequest) -> set[int]:
    ticked = request.POST.getlist("remove")
    return {int(index) for index in ticked if index.isdecimal() and len(index) < 19}
