"""Starting an export, and the page on which a teacher chooses what goes into a release."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from annotator.accounts.access import action, study_view
from annotator.models import Study
from annotator.texts.exporting import ExportOptions, request_export
from annotator.texts.release_fields import survey
from summarizer.formats import GENRE, GROUPS, INSTRUCTIONS, STUDY, TITLE

LABELS = {
    GENRE: _("Genre names"),
    TITLE: _("Titles"),
    STUDY: _("The study's name"),
    INSTRUCTIONS: _("The instructions"),
    GROUPS: _("Each annotator's group"),
}
MAX_FIELDS = 200
FIRST_VALUES, FIRST_WIDTH = 8, 200  # beside a field's box
PAGE_VALUES, PAGE_WIDTH = 200, 5000  # on the pages of one field


@study_view
@action
def start_export(request: HttpRequest, study: Study) -> HttpResponse:
    chosen = {name: request.POST[name] for name in ("format", "method") if name in request.POST}
    release = {
        "with_wording": "with_wording" in request.POST,
        "include": request.POST.getlist("include"),
    }
    options: dict[str, Any] = chosen | release
    return redirect("download", study.name, request_export(study, ExportOptions(**options)).pk)


@study_view
@require_safe
def release_page(request: HttpRequest, study: Study) -> HttpResponse:
    if name := request.GET.get("field"):
        return _field_page(request, study, name)
    surveyed = survey(study, range(FIRST_VALUES), FIRST_WIDTH)
    fields = [(name, LABELS.get(name, name), v) for name, v in surveyed.items() if v.count]
    context = {"study": study, "fields": fields[:MAX_FIELDS], "cut": len(fields) > MAX_FIELDS}
    return render(request, "texts/release.html", context)


def _field_page(request: HttpRequest, study: Study, name: str) -> HttpResponse:
    # A field has at most one value for each text, which bounds the page before its values are read.
    most = Paginator(range(study.texts.count()), PAGE_VALUES).get_page(request.GET.get("page"))
    first = (most.number - 1) * PAGE_VALUES
    values = survey(study, range(first, first + PAGE_VALUES), PAGE_WIDTH, only=name).get(name)
    if values is None or not values.kept:
        raise Http404
    page = Paginator(range(values.count), PAGE_VALUES).page(most.number)
    context = {"study": study, "label": LABELS.get(name, name), "values": values, "page": page}
    return render(request, "texts/field.html", context)
