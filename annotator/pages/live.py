"""Pages that follow a study as it changes.

The browser asks for such a page again each second and changes the nodes that differ. While the
study is unchanged, the answer is an empty 304.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.contrib.messages import get_messages
from django.db.models import Count, Max, Sum
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from annotator.accounts.access import View, study_view
from annotator.db.transactions import snapshot
from annotator.models import Job, Queue, Reference, Study, Task
from annotator.pages.downloads import download
from annotator.server.address import origin
from annotator.tokens import digest
from annotator.workers.queues import waiting
from annotator.workers.status import worker_trouble
from summarizer import DEFAULT_RATE, Table, __version__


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
    jobs, tasks = (
        Job.objects.filter(genre__study=study),
        study.tasks.filter(parent=None).order_by("pk"),
    )
    state = (
        (__version__, get_language(), request.session.session_key, len(get_messages(request))),
        [getattr(study, field.attname) for field in study._meta.concrete_fields],
        (study.status, study.revision, origin(), worker_trouble()),
        study.annotators.exclude(token_digest=None).count(),
        list(study.voting_now.values_list("pk")),
        list(study.groups.annotate(members=Sum("annotators__pk")).values_list("name", "members")),
        Reference.objects.filter(text__study=study).aggregate(Count("pk"), Max("pk")),
        more,
        list(jobs.order_by("pk").values_list("revision", "version", "error")),
        list(tasks.values_list("pk", "state", "percent")),
        tasks.filter(state=Task.State.WAITING).exists() and list(map(waiting, Queue)),
    )
    return f'"{digest(repr(state))[:32]}"'
