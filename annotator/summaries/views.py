from fractions import Fraction
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from annotator.accounts.access import study_view
from annotator.errors import RefusalError
from annotator.models import Study, Task
from annotator.models.corpus import load_texts
from annotator.pages.live import live_page, percent_in, respond
from annotator.pages.prose import shaded
from annotator.summaries import requests
from summarizer import InputError, Table, rank
from summarizer.formats import Source, text_from_record
from summarizer.methods import METHODS


@study_view
@require_http_methods(["GET", "POST"])
def summarize_page(request: HttpRequest, study: Study) -> HttpResponse:
    genres = study.genres.filter(pk__in=study.texts.values("genre")).order_by("pk")
    context = {"study": study, "genres": genres, "methods": [*METHODS][::-1], "typed": request.POST}
    if request.method == "POST":
        options = {name: request.POST.get(name, "") for name in ("genre", "method")}
        try:
            task = requests.request_summary(study, _posted_text(request, study), **options)
            return redirect("summary", study.name, task.pk)
        except (RefusalError, InputError) as refusal:
            context["refusal"] = refusal
    return respond(request, "summaries/summarize.html", context)


def _posted_text(request: HttpRequest, study: Study) -> dict[str, Any] | Source:
    """Return one of the study's own texts, the uploaded file, or the pasted text."""
    if key := request.POST.get("key"):
        for _row, text in load_texts(study.texts.filter(key=key)):
            return requests.record_of(text)
    pasted, file = request.POST.get("text", "").strip(), request.FILES.get("file")
    if bool(pasted) == bool(file):
        raise RefusalError(_("Choose a file or paste a text, but not both."))
    if isinstance(file, UploadedFile):
        return Source(file.name or "", file.read())
    return {"text": request.POST["text"]}


@live_page
def summary_page(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    task = get_object_or_404(study.tasks, pk=task_id, kind=Task.Kind.SUMMARY)
    context = {"study": study, "task": task, "percent": (percent := percent_in(request))}
    if not task.result:
        return respond(request, "summaries/summary.html", context)
    found = requests.describe_summary(task, Fraction(percent, 100))
    text = text_from_record(task.request["text"])
    sentences, scores = found["sentences"], found["scores"]
    rows = [[sentences[p], str(p + 1), f"{scores[p]:.3f}"] for p in rank(scores)]
    header = [_("Sentence"), _("No."), _("Score")]
    made_by = _("Scored by %(method)s, for the genre %(genre)s.") % task.request
    table = Table(_("Ranking"), header, rows, cautions=[made_by])
    context |= {
        "text": text,
        "summary": [(position + 1, sentences[position]) for position in found["summary"]],
        "flat": len(scores) > 1 and min(scores) == max(scores),
        "prose": shaded(text, scores),
        "ranking": table,
    }
    return respond(request, "summaries/summary.html", context, {"ranking": table})
