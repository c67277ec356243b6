"""A copy of the student's token in a cookie, which outlasts the browser's local storage.

It authenticates nothing, so it gives another site no way into the API. The browser sends it to one
address for each study, where the voting page reads its token back. No ballot carries it.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from annotator.models import Study
from annotator.voting.joining import annotator_with_token

NAME = "sumvote_student"
AGE = timedelta(days=400)  # the most that browsers allow


def read_token(request: HttpRequest, study_key: str) -> str | None:
    """Return the cookie's token, if it is still that of a student of this study."""
    token = request.COOKIES.get(NAME)
    annotator = annotator_with_token(token) if token else None
    return token if annotator and annotator.study.key == study_key else None


def keep_token(response: HttpResponse, study: Study, token: str) -> None:
    response.set_cookie(
        NAME,
        token,
        max_age=AGE,
        path=_path(study),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )


def forget_token(response: HttpResponse, study: Study) -> None:
    response.delete_cookie(NAME, path=_path(study), samesite="Strict")


def _path(study: Study) -> str:
    return reverse("api:read_cookie", args=[study.key])
