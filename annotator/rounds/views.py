import segno
from django.http import HttpRequest, HttpResponse

from annotator.models import Study
from annotator.pages.live import live_page, respond
from annotator.results.genres import genre_results, progress
from annotator.server.address import is_local_only, link
from summarizer import figures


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
        context["figure"] = figures.dov_figure({genre.name: genre.tallies for genre in genres})
    return respond(request, "rounds/projector.html", context)
