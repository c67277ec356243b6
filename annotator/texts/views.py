"""The teacher's list of texts."""

from itertools import chain

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from annotator.accounts.access import action, back, study_view
from annotator.models import Flag, Study
from annotator.models.corpus import load_paragraphs
from annotator.texts.editing import retire
from annotator.texts.import_views import upload_form
from annotator.texts.planning import handed_out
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
    context = {"study": study, "page": page, "rows": rows, **upload_form(request, study)}
    return render(request, "texts/texts.html", context)


@study_view
@action
def retire_text(request: HttpRequest, study: Study, text_id: int) -> HttpResponse:
    text = get_object_or_404(study.all_texts, pk=text_id)
    retire(text, retired=request.POST.get("change") == "retire")
    return back(request)
