"""The pages that put the workers to a task: experiments, and summaries of new texts."""

from fractions import Fraction

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

import summarizer
from annotator.accounts.access import action, back, study_view
from annotator.dashboard import requests
from annotator.dashboard.experiments import ExperimentForm, lay_out
from annotator.dashboard.live import live_page, number_in, respond
from annotator.dashboard.summaries import DEFAULT_PERCENT, shaded
from annotator.errors import RefusalError
from annotator.models import Study, Task
from annotator.studies.corpus import load_texts
from summarizer import Table, rank
from summarizer.corpus.reading import Source, read_sources
from summarizer.corpus.records import text_from_record
from summarizer.methods import METHODS


@study_view
@require_http_methods(["GET", "POST"])
def experiments_page(request: HttpRequest, study: Study) -> HttpResponse:
    form = ExperimentForm(request.POST or None)
    if form.is_valid():
        return redirect(
            "experiment", study.name, requests.request_experiment(study, form.settings()).pk
        )
    experiments = study.tasks.filter(kind=Task.Kind.EXPERIMENT).defer("result").order_by("-pk")
    context = {"study": study, "form": form, "experiments": experiments, "revision": study.revision}
    return respond(request, "experiments", context)


@live_page
def experiment_page(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    task = get_object_or_404(study.tasks, pk=task_id, kind=Task.Kind.EXPERIMENT)
    shown, tables = None, {}
    if task.result:
        shown = lay_out(task)
        tables = {"corpus": shown["corpus"]}
        tables |= {
            n: table for section in shown["sections"] for n, table in section["tables"].items()
        }
    context = {"study": study, "task": task, "experiment": shown}
    return respond(request, "experiment", context, tables)


@study_view
@action
def cancel_experiment(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    requests.cancel(get_object_or_404(study.tasks, pk=task_id))
    return back(request)


@study_view
@require_http_methods(["GET", "POST"])
def summarize_page(request: HttpRequest, study: Study) -> HttpResponse:
    context = {"study": study, "methods": METHODS[::-1], "typed": request.POST}
    if request.method == "POST":
        options = {name: request.POST.get(name, "") for name in ("genre", "method")}
        try:
            task = requests.request_summary(study, text=_posted_text(request, study), **options)
            return redirect("summary", study.name, task.pk)
        except (RefusalError, summarizer.CorpusError) as refusal:
            context["refusal"] = refusal
    return respond(request, "summarize", context)


def _posted_text(request: HttpRequest, study: Study) -> summarizer.Text:
    """Return the uploaded text, one of the study's own, or the pasted one."""
    if isinstance(file := request.FILES.get("file"), UploadedFile):
        first, *others = read_sources([Source(file.name or "", file.read())])
        if others:
            raise RefusalError(_("This file holds several texts. Choose a file of one."))
        return first
    if key := request.POST.get("key"):
        for _row, text in load_texts(study.texts.filter(key=key)):
            return text
    if not request.POST.get("text", "").strip():
        raise RefusalError(_("Choose a file or paste a text."))
    return text_from_record({"text": request.POST["text"]})


@live_page
def summary_page(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    task = get_object_or_404(study.tasks, pk=task_id, kind=Task.Kind.SUMMARY)
    percent = number_in(request, "rate", DEFAULT_PERCENT, 1, 100)
    text = text_from_record(task.request["text"])
    context = {"study": study, "task": task, "text": text, "percent": percent}
    if not task.result:
        return respond(request, "summary", context)
    found = requests.describe_summary(task, Fraction(percent, 100))
    sentences, scores = found["sentences"], found["scores"]
    rows = [[sentences[p], str(p + 1), f"{scores[p]:.3f}"] for p in rank(scores)]
    table = Table(_("Ranking"), [_("Sentence"), _("No."), _("Score")], rows)
    context |= {
        "summary": [(position + 1, sentences[position]) for position in found["summary"]],
        "flat": len(scores) > 1 and min(scores) == max(scores),
        "prose": shaded(text, scores),
        "ranking": table,
    }
    return respond(request, "summary", context, {"ranking": table})
