"""A study's overview, and asking for its report."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from annotator.accounts.access import study_view
from annotator.models import Study
from annotator.pages.downloads import task_download
from annotator.pages.live import live_page, respond
from annotator.rankings.scores import SOURCES, title_of
from annotator.results import listing
from annotator.results.filtering import filter_in
from annotator.results.genres import dov_panels, genre_results, progress, text_counts
from annotator.results.report import request_report


@live_page
def overview(request: HttpRequest, study: Study) -> HttpResponse:
    shown = filter_in(request, study)
    genres, order = genre_results(study, shown.group), request.GET.get("order", "")
    if not genres:
        return redirect("texts", study.name)
    listed = listing.list_texts(study, genres, request.GET.get("search", ""), order)
    context = {
        **progress(study, genre_results(study) if shown.group else genres),
        **text_counts(study, genres),
        "filter": shown,
        "group": shown.group and shown.group.name,
        "cautions": shown.cautions,
        "voting": list(study.voting_now),
        "panels": dov_panels(genres),
        "agreement": listing.genres_table(genres),
        "orders": listing.ORDERS,
        "model_note": listing.MODEL_NOTE,
        "page": Paginator(listed, 100).get_page(request.GET.get("page")),
        "sources": {source: title_of(source) for source in SOURCES},
    }
    tables = {"texts": lambda: listing.texts_table(listed), "agreement": context["agreement"]}
    return respond(request, "results/overview.html", context, tables)


@study_view
@require_http_methods(["GET", "POST"])
def report(request: HttpRequest, study: Study) -> HttpResponseBase:
    """A POST leads to the report's progress. A GET waits for the file."""
    task = request_report(study)
    return (
        task_download(task)
        if request.method == "GET"
        else redirect("download", study.name, task.pk)
    )
