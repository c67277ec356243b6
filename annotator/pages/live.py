"""Pages that follow a study as it changes.

The browser asks for such a page again each second and changes the nodes that differ. While the
study is unchanged, the answer is an empty 304.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.contrib.messages import get_messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from annotator.accounts.access import View, study_view
from annotator.db import sql
from annotator.db.transactions import snapshot
from annotator.models import Queue, Study, Task
from annotator.models.studies import READING_TIME
from annotator.pages.downloads import download
from annotator.server.address import origin
from annotator.tokens import digest
from annotator.workers.queues import waiting
from annotator.workers.status import worker_trouble
from summarizer import DEFAULT_RATE, Table, __version__

# What the pages show besides the study's own row. Every viewer asks each second, and building these
# queries with the ORM takes ten times as long as running them.
GENRES = """
    SELECT genre.id, genre.revision, job.revision, job.version, job.error FROM annotator_genre genre
    LEFT JOIN annotator_job job ON job.genre_id = genre.id WHERE study_id = %s ORDER BY 1, job.id
"""
MEMBERS = """
    SELECT name, (SELECT SUM(id) FROM annotator_annotator WHERE group_id = own.id)
    FROM annotator_group own WHERE study_id = %s ORDER BY id
"""
JOINED = "SELECT COUNT(token_digest) FROM annotator_annotator WHERE study_id = %s"
REFERENCES = """
    SELECT COUNT(*), MAX(reference.id) FROM annotator_reference reference
    JOIN annotator_text text ON text.id = text_id WHERE study_id = %s
"""
TASKS = """
    SELECT id, state, percent FROM annotator_task WHERE study_id = %s AND parent_id IS NULL
    ORDER BY id
"""
READERS = """
    SELECT DISTINCT annotator_id FROM annotator_lease WHERE study_id = %s AND created > %s
    ORDER BY 1
"""


def live_page(view: View, state: Callable[[HttpRequest, Study], object] | None = None) -> View:
    """Wrap a view that takes a study, checking access and giving it a consistent snapshot.

    `state` returns whatever else the page changes with.
    """

    @study_view
    @require_safe
    @cache_control(private=True, no_cache=True)
    @wraps(view)
    def page(request: HttpRequest, study: Study, **arguments: Any) -> HttpResponseBase:
        with snapshot():
            etag = _etag(request, study, state and state(request, study))
            unchanged = get_conditional_response(request, etag=etag)
            response = unchanged or view(request, study, **arguments)
        response["ETag"] = etag
        return response

    return page


def respond(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    tables: Mapping[str, Table | Callable[[], Table]] | None = None,
) -> HttpResponse:
    """Render a page, or the one of its tables that ?download=NAME.csv or NAME.tex asks for.

    A table that the page itself does not need may be given as a function that makes it.
    The context's `cautions` head the page, and go into whatever is downloaded from it.
    """
    cautions = [*study_cautions(context["study"]), *context.get("cautions", ())]
    if wanted := request.GET.get("download"):
        name, _dot, extension = wanted.rpartition(".")
        if not tables or name not in tables or extension not in ("csv", "tex"):
            raise Http404
        given = tables[name]
        table = given if isinstance(given, Table) else given()
        table = table.with_cautions(cautions)
        content = table.csv() if extension == "csv" else table.latex()
        return download(f"{context['study'].name}-{wanted}", content)
    return render(request, template, {"trouble": worker_trouble(), **context, "cautions": cautions})


def study_cautions(study: Study) -> list[str]:
    simulated = _("This study holds simulated ballots. Do not report its results.")
    return [simulated] if study.simulated else []


def number_in(request: HttpRequest, name: str, default: int, low: int, high: int) -> int:
    """Read a whole number from the query string, brought into its range."""
    value = request.GET.get(name, "")
    return min(max(int(value), low), high) if value.isdecimal() and len(value) < 19 else default


def percent_in(request: HttpRequest) -> int:
    """Read the rate that `pages/rate.html` sets."""
    return number_in(request, "rate", round(100 * DEFAULT_RATE), 1, 100)


def _etag(request: HttpRequest, study: Study, more: object) -> str:
    tasks = sql.run(TASKS, study.pk)
    state = (
        (__version__, get_language(), request.session.session_key, len(get_messages(request))),
        [getattr(study, field.attname) for field in study._meta.concrete_fields],
        (study.status, origin(), worker_trouble(), more, tasks),
        [sql.run(query, study.pk) for query in (GENRES, MEMBERS, JOINED, REFERENCES)],
        sql.run(READERS, study.pk, timezone.now() - READING_TIME),
        any(task[1] == Task.State.WAITING for task in tasks) and list(map(waiting, Queue)),
    )
    return f'"{digest(repr(state))[:32]}"'
