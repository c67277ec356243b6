"""Pages that follow a study as it changes.

The browser asks for such a page again each second and swaps in the parts that differ. While the
study is unchanged, the answer is an empty 304.
"""

from functools import wraps
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from annotator.accounts.access import View, study_view
from annotator.hosting.address import origin
from annotator.models import Job, Study
from annotator.tokens import digest
from annotator.transactions import snapshot
from summarizer import __version__


def live_page(view: View) -> View:
    """Wrap a view that takes a study, checking access and giving it a consistent snapshot."""

    @study_view
    @require_safe
    @cache_control(private=True, no_cache=True)
    @wraps(view)
    def page(request: HttpRequest, study: Study, **arguments: Any) -> HttpResponseBase:
        with snapshot():
            etag = _etag(request, study)
            unchanged = get_conditional_response(request, etag=etag)
            response = unchanged or view(request, study, **arguments)
        response["ETag"] = etag
        return response

    return page


def _etag(request: HttpRequest, study: Study) -> str:
    state = (
        __version__,
        get_language(),
        request.session.session_key,
        [getattr(study, field.attname) for field in study._meta.concrete_fields],
        (study.status, origin(), len(get_messages(request))),
        study.annotators.exclude(token_digest=None).count(),
        list(study.genres.order_by("pk").values_list("pk", "revision")),
        list(
            Job.objects.filter(genre__study=study).order_by("pk").values_list("revision", "error")
        ),
    )
    return f'"{digest(repr(state))[:32]}"'
