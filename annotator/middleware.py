"""Checks on every request, and answers for what can go wrong in any."""

import logging
import time
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.db import DataError, Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from annotator.accounts.access import StaffToken
from annotator.db.transactions import is_outage
from annotator.server.address import own_hosts
from annotator.server.limits import DEFAULT_LIMIT, KB, MB, STAFF_LIMITS, STUDENT_LIMITS, UNREAD
from annotator.voting.api import StudentToken

logger = logging.getLogger(__name__)


class OwnHosts(MiddlewareMixin):
    """Allow the names and addresses that this machine has now, as it moves between networks."""

    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        self._configured, self._expires = settings.ALLOWED_HOSTS, 0.0

    def process_request(self, request: HttpRequest) -> None:
        if (now := time.monotonic()) >= self._expires:
            settings.ALLOWED_HOSTS = [*self._configured, *own_hosts()]
            self._expires = now + 1


class ContentSecurityPolicy(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response["Content-Security-Policy"] = settings.CONTENT_SECURITY_POLICY
        return response


class Continue(HttpResponse):
    """Tells the gateway to read the body, up to a limit, and ask again."""

    status_code = HTTPStatus.CONTINUE

    def __init__(self, limit: int) -> None:
        super().__init__()
        self.limit = limit


class BodyLimits(MiddlewareMixin):
    """Refuse a body by its length and its sender, before it is read."""

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        length = int(request.META.get("CONTENT_LENGTH") or 0)
        if length <= DEFAULT_LIMIT:
            return None
        view = request.resolver_match.view_name if request.resolver_match else ""
        limit = STAFF_LIMITS.get(view) or STUDENT_LIMITS.get(view, DEFAULT_LIMIT)
        if length > limit:
            size = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} kB"
            message = _("This request can hold %(size)s. Send less at a time.") % {"size": size}
            return _answer(request, message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        try:
            if view in STUDENT_LIMITS:
                known = StudentToken()(request)
            else:
                known = StaffToken()(request) or request.user.is_authenticated
        except Error as error:  # Django shows `process_exception` only what a view raises
            if answer := _database_fault(request, error):
                return answer
            raise
        if not known:
            return _answer(request, _("Sign in, then send this again."), HTTPStatus.UNAUTHORIZED)
        return Continue(limit) if request.META.get(UNREAD) else None


class DatabaseFaults(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _database_fault(request, error)


def _database_fault(request: HttpRequest, error: Exception) -> HttpResponse | None:
    if isinstance(error, DataError):  # PostgreSQL stores no NUL, nor looks for one
        message = _("The request holds a character or a number that cannot be stored.")
        return _answer(request, message, HTTPStatus.BAD_REQUEST)
    if is_outage(error):  # the voting page keeps its ballot, and sends it again
        logger.error("The database is unavailable: %s", error)
        message = _("The database cannot be reached, or its disk is full. Try again shortly.")
        return _answer(request, message, HTTPStatus.SERVICE_UNAVAILABLE)
    return None


def _answer(request: HttpRequest, message: str, status: HTTPStatus) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    return HttpResponse(message, "text/plain; charset=utf-8", status)
