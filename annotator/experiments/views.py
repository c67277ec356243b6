from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_safe

from annotator.accounts.access import study_view
from annotator.experiments.forms import ExperimentForm, form_query
from annotator.experiments.layout import experiment_cautions, lay_out, stored_results
from annotator.experiments.requests import describe_duration, request_experiment
from annotator.models import Study, Task
from annotator.pages.downloads import download
from annotator.pages.live import live_page, respond, study_cautions
from summarizer.evaluation import Settings, all_tables, format_results

STYLES = {"csv": "csv", "tex": "latex", "json": "json"}  # by a download's extension


@study_view
@require_http_methods(["GET", "POST"])
def experiments_page(request: HttpRequest, study: Study) -> HttpResponse:
    """The address holds the form's settings, so that a reload or a link keeps them."""
    form = ExperimentForm(study, request.POST or (request.GET if "seed" in request.GET else None))
    if request.method == "POST" and form.is_valid():
        return redirect("experiment", study.name, request_experiment(study, form.settings()).pk)
    tasks = study.tasks.filter(kind=Task.Kind.EXPERIMENT).defer("result").order_by("-pk")
    experiments = [(task, Settings(**task.request).describe()) for task in tasks]
    context = {
        "study": study,
        "form": form,
        "experiments": experiments,
        "revision": study.revision,
    }
    return respond(request, "experiments/experiments.html", context)


@study_view
@require_safe
def estimate(request: HttpRequest, study: Study) -> HttpResponse:
    form = ExperimentForm(study, request.GET)
    duration = describe_duration(study, form.settings()) if form.is_valid() else ""
    return HttpResponse(duration, "text/plain; charset=utf-8")


@live_page
def experiment_page(request: HttpRequest, study: Study, task_id: int) -> HttpResponse:
    task = get_object_or_404(study.tasks, pk=task_id, kind=Task.Kind.EXPERIMENT)
    if wanted := request.GET.get("download"):
        return _download(task, wanted)
    context = {
        "study": study,
        "task": task,
        "experiment": lay_out(task),
        "cautions": experiment_cautions(task),
        "again": form_query(Settings(**task.request)),
    }
    return respond(request, "experiments/experiment.html", context)


def _download(task: Task, wanted: str) -> HttpResponse:
    """Answer with one table by its key, the "main" ones or "all", as `evaluate` writes them."""
    key, _dot, extension = wanted.rpartition(".")
    if not task.result or extension not in STYLES:
        raise Http404
    tables = all_tables(results := stored_results(task))
    if key not in ("main", "all", *tables):
        raise Http404
    content = format_results(
        results,
        STYLES[extension],
        tables=[tables.get(key, key)],
        cautions=[*study_cautions(task.study), *experiment_cautions(task)],
    )
    return download(f"{task.study.name}-experiment-{task.pk}-{wanted}", f"{content}\n")
