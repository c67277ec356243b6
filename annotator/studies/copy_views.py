"""Copying a study, by its page and by the API."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from ninja import Router, Schema

from annotator.accounts.access import STAFF, action, study_for, study_view, user_of
from annotator.accounts.actions import answer, confirm, report
from annotator.models import Study
from annotator.studies.copying import copy_study
from annotator.studies.forms import NameForm

router = Router(auth=STAFF, tags=["Studies"])


class CopyIn(Schema):
    name: str


@router.post("/{name}/copies")
def create_copy(request: HttpRequest, name: str, body: CopyIn) -> dict[str, Any]:
    """Make a draft with the same texts, references, groups, rounds and settings, and no people."""
    copy = copy_study(study_for(request, name), body.name, user_of(request))
    return {"name": copy.name, "join_code": copy.join_code}


@study_view
@action
def copy(request: HttpRequest, study: Study) -> HttpResponse:
    form = NameForm(answer(request))
    confirm(
        request,
        _("Copy “%(name)s”") % {"name": study.name},
        _(
            "The copy is a draft of your own, with the same texts, references, groups, rounds and "
            "settings. It has new join codes, and no students, ballots, dates or other researchers."
        ),
        button=_("Make the copy"),
        fields={},
        form=form,
        destroys=False,
    )
    made = copy_study(study, form.cleaned_data["name"], user_of(request))
    report(request, _("This is the copy. Its rounds wait for you to start them."))
    if made.uses_roster:
        report(request, _("Add the new class list under Students, or nobody can join."))
    return redirect("rounds", made.name)
