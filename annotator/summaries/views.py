from fractions import Fraction
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.http import require_http_methods

from annotator.accounts.access import action, study_view
from annotator.errors import RefusalError
from annotator.models import Study, Task
from annotator.models.corpus import load_texts
from annotator.pages.downloads import task_download
from annotator.pages.live import live_page, respond
from annotator.pages.prose import shaded
from annotator.pages.questions import labelled_choices
from annotator.summaries import requests
from summarizer import DEFAULT_RATE, InputError, NothingFitsError, Size, Summary, Table, rank
from summarizer.formats import Source, text_from_record
from summarizer.methods import METHODS, UNTRAINED

UNITS = {
    "rate": gettext_lazy("per cent of the sentences"),
    "count": pgettext_lazy("unit", "sentences"),
    "words": gettext_lazy("words at most"),
    "characters": gettext_lazy("characters at most"),
}


@study_view
@require_http_methods(["GET", "POST"])
def summarize_page(request: HttpRequest, study: Study) -> HttpResponseBase:
    context = {"study": study, "typed": request.POST, **(size := _size_in(request.POST))}
    if request.method == "POST":
        genre, method = (request.POST.get(name, "") for name in ("genre", "method"))
        try:
            if "model" in request.POST:
                return task_download(requests.request_model(study, genre=genre, method=method))
            text = _posted_text(request, study)
            task = requests.request_summary(study, text, genre=genre, method=method)
            query = None if size == _size_in(QueryDict()) else size
            return redirect(reverse("summary", args=[study.name, task.pk], query=query))
        except (RefusalError, InputError) as refusal:
            context["refusal"] = refusal
    genres = requests.genres_in_use(study)
    best = {genre.name: requests.best_method([genre]) for genre in genres}
    context |= {
        "genres": genres,
        "methods": [*METHODS][::-1],
        "models": [(name, method) for name, method in best.items() if method != UNTRAINED],
        "units": UNITS,
    }
    return respond(request, "summaries/summarize.html", context)


def _size_in(fields: QueryDict) -> dict[str, Any]:
    """Read what `summaries/size.html` sets, brought into its range."""
    unit = fields["unit"] if fields.get("unit") in UNITS else "rate"
    typed = fields.get("amount") or fields.get(str(unit)) or ""
    amount = int(typed) if typed.isdecimal() and len(typed) < 10 else round(100 * DEFAULT_RATE)
    return {"amount": max(1, min(amount, 100) if unit == "rate" else amount), "unit": unit}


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


@study_view
@action
def answer_summary(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    task = get_object_or_404(study.tasks, pk=task_id, kind=Task.Kind.SUMMARY)
    requests.answer_question(task, request.POST.get("choice", ""))
    return redirect(reverse("summary", args=[study.name, task.pk], query=_size_in(request.POST)))


@live_page
def summary_page(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    task = get_object_or_404(study.tasks, pk=task_id, kind=Task.Kind.SUMMARY)
    context = {"study": study, "task": task, "units": UNITS, **_size_in(request.GET)}
    if task.state != Task.State.DONE or not task.result:
        context["choices"] = labelled_choices(task.result or {})
        return respond(request, "summaries/summary.html", context)
    text, scores = text_from_record(task.request["text"]), task.result["scores"]
    sentences, unit, amount = text.sentences, context["unit"], context["amount"]
    size = Size(rate=Fraction(amount, 100)) if unit == "rate" else Size(**{unit: amount})
    try:
        summary = Summary.of(text, scores, size, task.request["method"])
        context |= {
            "summary": [(position + 1, sentences[position]) for position in summary.positions],
            "characters": len(str(summary)),
        }
    except NothingFitsError as error:
        context["refusal"] = error
    rows = [[sentences[p], str(p + 1), f"{scores[p]:.3f}"] for p in rank(scores)]
    made_by = _("Scored by %(method)s, for the genre %(genre)s.")
    if not METHODS[task.request["method"]].needs_training:
        made_by = _("Scored by %(method)s, from the text alone.")
    header = [_("Sentence"), _("No."), _("Score")]
    table = Table(_("Ranking"), header, rows, cautions=[made_by % task.request])
    cautions = (
        [] if task.result.get("current", True) else [_("Not trained yet on the latest votes.")]
    )
    if task.result.get("other_language"):
        foreign = _("The genre %(genre)s has nothing to learn from in this text's language.")
        cautions.append(foreign % task.request)
    context |= {
        "text": text,
        "made_by": made_by % task.request,
        "cautions": cautions,
        "flat": len(scores) > 1 and min(scores) == max(scores),
        "prose": shaded(text, scores),
        "ranking": table,
    }
    return respond(request, "summaries/summary.html", context, {"ranking": table})
