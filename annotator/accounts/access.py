"""Who is asking, and which studies they may see."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja.security import HttpBearer, SessionAuth

from annotator.accounts.credentials import api_user
from annotator.models import Study


class StaffToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := api_user(token):
            request.user = user
        return user


class StaffCookie(SessionAuth):
    def __call__(self, request: HttpRequest) -> Any:
        """Accept the session, with its CSRF check, unless a bearer token was tried and failed."""
        tried = request.headers.get("Authorization", "").lower().startswith("bearer")
        return None if tried else super().__call__(request)


STAFF = [StaffToken(), StaffCookie()]


def visible_studies(request: HttpRequest) -> QuerySet[Study]:
    return Study.objects.all() if request.user.is_superuser else Study.objects.none()


def study_for(request: HttpRequest, name: str) -> Study:
    """Fetch a study. To someone who may not see it, it does not exist."""
    return get_object_or_404(visible_studies(request), name=name)
