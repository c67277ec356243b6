"""Answers for what can go wrong in any request."""

import logging
from http import HTTPStatus

from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from annotator.transactions import is_outage

logger = logging.getLogger(__name__)


class DatabaseFaults(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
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
