"""The list of studies, a study's overview, and the projector."""

import segno
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from annotator.accounts.access import study_view, visible_studies
from annotator.dashboard import listing
from annotator.dashboard.genres import genre_results
from annotator.dashboard.live import live_page, respond
from annotator.dashboard.report import dov_panels, render_report
from annotator.dashboard.status import progress, voting_now
from annotator.downloads import download
from annotator.hosting.address import is_local_only, link
from annotator.models import Study
from summarizer.figures import dov_figure


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("join")
    published = Count("texts", filter=Q(texts__staged=False, texts__retired=False))
    studies = visible_studies(request).annotate(text_count=published).order_by("name")
    return render(request, "dashboard/home.html", {"studies": studies})


@live_page
def study_page(request: HttpRequest, study: Study) -> HttpResponse:
    genres, order = genre_results(study), request.GET.get("order", "")
    if not genres:
        return redirect("texts", study.name)
    listed = listing.list_texts(study, genres, request.GET.get("search", ""), order)
    context = {
        **progress(study, genres),
        "voting": list(voting_now(study)),
        "panels": dov_panels(genres),
        "agreement": listing.genres_table(genres),
        "orders": listing.ORDERS,
        "page": Paginator(listed, 100).get_page(request.GET.get("page")),
    }
    tables = {
        "texts": lambda: listing.texts_table(listed),
        "agreement": context["agreement"],
    }
    return respond(request, "study", context, tables)


@live_page
def projector(request: HttpRequest, study: Study) -> HttpResponse:
    genres = genre_results(study)
    context = progress(study, genres)
    code = segno.make(context["join_link"], error="m")
    context |= {
        "qr_code": code.svg_data_uri(light="white", omitsize=True),
        "short_link": link("join").partition("://")[2].rstrip("/"),
        "local_only": is_local_only(),
        "students": study.annotators.exclude(token_digest=None).count(),
    }
    if "reveal" in request.GET:
        tallies = {genre.name: genre.tallies for genre in genres}
        context["figure"] = dov_figure(tallies)
    return respond(request, "projector", context)


@study_view
@require_safe
def report(request: HttpRequest, study: Study) -> HttpResponse:
    return download(f"{study.name}-report.html", render_report(study))
