import json
from fractions import Fraction
from itertools import islice
from typing import Any

import segno
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from annotator.accounts.access import visible_studies
from annotator.dashboard import texts
from annotator.dashboard.genres import GenreResult, genre_results
from annotator.dashboard.live import live_page
from annotator.dashboard.summaries import ranked, sentence_results, summaries
from annotator.hosting.address import is_local_only, link
from annotator.models import Study
from annotator.studies.corpus import load_texts
from summarizer.figures import dov_figure
from summarizer.language.identify import sentence_gap

DEFAULT_PERCENT = 20


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("join")
    published = Count("texts", filter=Q(texts__staged=False, texts__retired=False))
    studies = visible_studies(request).annotate(text_count=published).order_by("name")
    return render(request, "dashboard/home.html", {"studies": studies})


@live_page
def study_page(request: HttpRequest, study: Study) -> HttpResponse:
    genres = genre_results(study)
    titles = {"x_title": _("Sentence"), "y_title": _("Share of votes")}
    page = Paginator(study.texts.order_by("number").values_list("pk", flat=True), 100).get_page(
        request.GET.get("page")
    )
    context = {
        **_progress(study, genres),
        "panels": [(genre, json.dumps(dov_figure(genre.votes, **titles))) for genre in genres],
        "page": page,
        "texts": texts.listed_texts(study).filter(pk__in=list(page)),
    }
    return render(request, "dashboard/study.html", context)


@live_page
def text_page(request: HttpRequest, study: Study, text_id: int) -> HttpResponse:
    row = texts.text_in(study, text_id)
    ((_row, text),) = load_texts(study.texts.filter(pk=row.pk))
    percent = _percent(request.GET.get("rate", ""))
    mc, crowd = texts.ranking_of(row, "mc"), texts.ranking_of(row, "crowd")
    sentences = sentence_results(text, mc, crowd)
    remaining = iter(sentences)
    context = {
        "study": study,
        "text": row,
        "ballots": len(text.ballots),
        "gap": sentence_gap(text.language),
        "paragraphs": [list(islice(remaining, len(paragraph))) for paragraph in text.paragraphs],
        "current": mc.current and crowd.current,
        "error": texts.training_error(row),
        "percent": percent,
        "summaries": summaries(sentences, Fraction(percent, 100)),
        "ranked": ranked(sentences),
    }
    return render(request, "dashboard/text.html", context)


@live_page
def projector(request: HttpRequest, study: Study) -> HttpResponse:
    context = _progress(study, genre_results(study))
    code = segno.make(context["join_link"], error="m")
    context |= {
        "qr_code": code.svg_data_uri(light="white", omitsize=True),
        "short_link": link("join").partition("://")[2].rstrip("/"),
        "local_only": is_local_only(),
        "students": study.annotators.exclude(token_digest=None).count(),
    }
    return render(request, "dashboard/projector.html", context)


def _progress(study: Study, genres: list[GenreResult]) -> dict[str, Any]:
    return {
        "study": study,
        "join_link": link("vote", study.join_code),
        "ballots": sum(genre.ballots for genre in genres),
        "wanted": sum(genre.texts for genre in genres) * study.ballots_per_text,
    }


def _percent(value: str) -> int:
    return min(max(int(value), 1), 100) if value.isdecimal() and len(value) < 9 else DEFAULT_PERCENT
