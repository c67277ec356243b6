"""The teacher's page of texts: adding them, and retiring a broken one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from annotator.accounts.access import action, back, study_view
from annotator.errors import RefusalError
from annotator.exchange.importing import import_texts
from annotator.models import Flag, Study
from annotator.teaching import care
from summarizer import CorpusError
from summarizer.corpus.records import text_from_record


@study_view
@require_http_methods(["GET", "POST"])
def texts_page(request: HttpRequest, study: Study) -> HttpResponse:
    error = None
    if request.method == "POST":
        record = {key: request.POST.get(key, "").strip() for key in ("title", "genre", "text")}
        try:
            added = import_texts(name=study.name, texts=[text_from_record(record)])
        except (RefusalError, CorpusError) as refusal:
            error = refusal
        else:
            messages.success(request, _("Texts added: %(added)d.") % {"added": added.texts})
            return redirect("texts", study.name)
    flagged = Exists(Flag.objects.filter(text=OuterRef("pk")))
    texts = study.all_texts.select_related("genre").prefetch_related("flags")
    page = Paginator(texts.order_by(flagged.desc(), "number"), 100).get_page(
        request.GET.get("page")
    )
    context = {"study": study, "page": page, "error": error, "typed": request.POST}
    return render(request, "teaching/texts.html", context)


@study_view
@action
def retire_text(request: HttpRequest, study: Study, text_id: int) -> HttpResponse:
    text = get_object_or_404(study.all_texts, pk=text_id)
    care.retire(text, retired=request.POST.get("change") == "retire")
    return back(request)
