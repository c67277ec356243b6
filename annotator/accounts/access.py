"""Who is asking, and which studies they may see."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_POST
from ninja.security import HttpBearer, SessionAuth

from annotator.accounts.actions import UnconfirmedError, previous_page
from annotator.accounts.credentials import api_user
from annotator.errors import RefusalError
from annotator.models import Study
from summarizer import InputError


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


View = Callable[..., HttpResponseBase]


def user_of(request: HttpRequest) -> User:
    """Return the user of a request that has passed the sign-in check."""
    return cast(User, request.user)


def visible_studies(request: HttpRequest) -> QuerySet[Study]:
    user = user_of(request)
    if user.is_superuser:
        return Study.objects.all()
    return Study.objects.filter(Q(owner=user) | Q(pk__in=user.shared_studies.values("pk")))


def study_for(request: HttpRequest, name: str) -> Study:
    """Fetch a study. To someone who may not see it, it does not exist."""
    return get_object_or_404(visible_studies(request), name=name)


def controls(request: HttpRequest, study: Study) -> bool:
    """Whether the user may share, transfer or delete a study."""
    return request.user.is_superuser or study.owner_id == request.user.pk


def study_view(view: View) -> View:
    """Wrap a view that takes a study: check access, and use the study's time zone."""

    @login_required
    @wraps(view)
    def checked(request: HttpRequest, name: str, **arguments: Any) -> HttpResponseBase:
        study = study_for(request, name)
        with timezone.override(study.zone):
            return view(request, study, **arguments)

    return checked


def action(view: View) -> View:
    """Wrap what a button does. It may ask first; a refusal is shown on the button's page."""

    @require_POST
    @wraps(view)
    def act(request: HttpRequest, *positional: Any, **named: Any) -> HttpResponseBase:
        try:
            return view(request, *positional, **named)
        except UnconfirmedError as question:
            return render(request, "pages/confirm.html", question.context)
        except (RefusalError, InputError) as refusal:
            messages.error(request, str(refusal))
            return back(request)

    return act


def back(request: HttpRequest) -> HttpResponseRedirect:
    """Return to the page that the request came from."""
    return HttpResponseRedirect(previous_page(request))
