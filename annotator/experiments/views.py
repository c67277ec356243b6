from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_safe

from annotator.accounts.access import study_view
from annotator.experiments.forms import ExperimentForm
from annotator.experiments.layout import lay_out
from annotator.experiments.requests import describe_duration, request_experiment
from annotator.models import Study, Task
from annotator.pages.live import live_page, respond


@study_view
@require_http_methods(["GET", "POST"])
def experiments_page(request: HttpRequest, study: Study) -> HttpResponse:
    form = ExperimentForm(request.POST or None)
    if form.is_valid():
        return redirect("experiment", study.name, request_experiment(study, form.settings()).pk)
    experiments = study.tasks.filter(kind=Task.Kind.EXPERIMENT).defer("result").order_by("-pk")
    context = {"study": study, "form": form, "experiments": experiments, "revision": study.revision}
    return respond(request, "experiments/experiments.html", context)


@study_view
@require_safe
def estimate(request: HttpRequest, study: Study) -> HttpResponse:
    form = ExperimentForm(request.GET)
    duration = describe_duration(study, form.settings()) if form.is_valid() else ""
    return HttpResponse(duration, "text/plain; charset=utf-8")


@live_page
def experiment_page(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    task = get_object_or_404(study.tasks, pk=task_id, kind=Task.Kind.EXPERIMENT)
    shown, tables = None, {}
    if task.result:
        shown = lay_out(task)
        tables = {"corpus": shown["corpus"]}
        for section in shown["sections"]:
            tables |= section["tables"]
    context = {"study": study, "task": task, "experiment": shown}
    return respond(request, "experiments/experiment.html", context, tables)
