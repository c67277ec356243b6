"""How a staff page asks before an action, reports it, and offers to undo it.

What destroys work calls `confirm` first, or gives `report` the fields that undo it. Both lead to an
ordinary POST, so access is checked again. `access.action` wraps the views that use them.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit, urlunsplit

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme as is_safe_url

Fields = Mapping[str, object]
MOST_NAMES = 30


class UnconfirmedError(Exception):
    """Stops an action, and holds the context of the page that asks about it."""

    def __init__(self, **context: Any) -> None:
        self.context = context


def confirm(
    request: HttpRequest,
    question: str,
    *consequences: str,
    button: str,
    fields: Fields,
    names: Sequence[object] = (),
    form: BaseForm | None = None,
    choices: Iterable[object] = (),
    url: str = "",
    destroys: bool = True,
) -> None:
    """Return if the user has agreed and filled in the form, if any. Otherwise stop, and ask.

    Agreeing posts `fields` to `url`, or to this view again. They name the rows that the question
    was about, so that a row which has come since is left alone. `choices` are suggested in an input
    of the form that has `list="choices"`.
    """
    if answer(request) is None or (form is not None and not form.is_valid()):
        raise UnconfirmedError(
            question=question,
            consequences=filter(None, consequences),
            names=[*names[:MOST_NAMES], *["…"] * (len(names) > MOST_NAMES)],
            button=button,
            fields={"back": previous_page(request), **fields, "confirmed": ""},
            form=form,
            choices=choices,
            url=url or request.get_full_path(),
            destroys=destroys,
        )


def answer(request: HttpRequest) -> QueryDict | None:
    """Return the data for a question's form, which has none until it has been shown."""
    return request.POST if "confirmed" in request.POST else None


def report(
    request: HttpRequest, message: str, *, undo: Fields | None = None, url: str = ""
) -> None:
    """Say on the next page what was done. Its Undo button posts `undo` to `url`, or here again."""
    if undo is not None:
        context = {"message": message, "fields": undo, "url": url or request.get_full_path()}
        message = render_to_string("pages/undo.html", context, request)
    messages.success(request, message)


def previous_page(request: HttpRequest) -> str:
    """Return the page on which the action began, before any question."""
    try:
        page = urlsplit(request.POST.get("back") or request.headers.get("Referer", ""))
    except ValueError:
        return reverse("home")
    local = urlunsplit(("", "", page.path, page.query, ""))
    return local if local.startswith("/") and is_safe_url(local, None) else reverse("home")


def id_list(ids: Iterable[int]) -> str:
    """Put rows into one field, since a request may hold only 1,000 fields."""
    return " ".join(map(str, ids))


def posted_ids(request: HttpRequest, name: str) -> list[int]:
    """Read ticked boxes, or an `id_list`."""
    words = " ".join(request.POST.getlist(name)).split()
    return [int(word) for word in words if word.isdecimal() and len(word) < 19]
