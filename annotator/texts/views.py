"""The teacher's list of texts."""

from itertools import chain

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from annotator.accounts.access import study_view
from annotator.db.transactions import snapshot
from annotator.models import Flag, Study, Text
from annotator.models.corpus import load_paragraphs
from annotator.texts.editing import HAS_BALLOTS
from annotator.texts.import_views import upload_form
from summarizer.language import suspicious

REPORTS = Flag.objects.filter(dismissed=False).order_by("pk")
IS_REPORTED = Exists(REPORTS.filter(text=OuterRef("pk")))
FILTERS = {
    "": (_("All texts"), Q()),
    "used": (_("In use"), Q(retired=False)),
    "retired": (_("Retired"), Q(retired=True)),
    "reported": (_("Reported"), Q(IS_REPORTED)),
}


def matching(study: Study, query: QueryDict) -> QuerySet[Text]:
    """Find texts by a part of their title or id, by their genre, and by one of the FILTERS."""
    texts = study.all_texts.filter(FILTERS.get(query.get("show", ""), FILTERS[""])[1])
    if search := query.get("search", "").replace("\0", "").strip()[:200]:
        texts = texts.filter(Q(title__icontains=search) | Q(key__icontains=search))
    if genre := query.get("in", "").replace("\0", ""):
        texts = texts.filter(genre__name=genre)
    return texts


@study_view
@require_safe
def texts_page(request: HttpRequest, study: Study) -> HttpResponse:
    texts = matching(study, request.GET).select_related("genre")
    texts = texts.prefetch_related(Prefetch("flags", REPORTS, "reports"))
    with snapshot():
        ordered = texts.order_by(IS_REPORTED.desc(), "number")
        page = Paginator(ordered, 100).get_page(request.GET.get("page"))
        shown = study.all_texts.filter(pk__in=[text.pk for text in page])
        editable = load_paragraphs(list(shown.exclude(HAS_BALLOTS).values_list("pk", flat=True)))
        context = {
            "study": study,
            "page": page,
            "rows": [
                (text, len(suspicious(list(chain(*editable.get(text.pk, []))), text.language)))
                for text in page
            ],
            "editable": set(editable),
            "in_use": study.texts.count(),
            "retired": study.all_texts.filter(retired=True).count(),
            "deleted": study.deleted_texts.count(),
            "genres": list(study.genres.order_by("name")),
            "filters": {name: label for name, (label, _condition) in FILTERS.items()},
        }
    return render(request, "texts/texts.html", context | upload_form(request, study))
