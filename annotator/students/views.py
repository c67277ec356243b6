"""The teacher's pages of students.

Where consent is asked, a student's ballots would show by their absence from the results that the
student declined. So these pages show only how many there are, and the voters' page shows the
ballots of those who agreed, under the ids that exports use.
"""

import re

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from annotator.accounts.access import action, back, study_view
from annotator.db.transactions import snapshot
from annotator.errors import RefusalError
from annotator.models import Annotator, Ballot, Study, Text
from annotator.pages.downloads import attachment, download
from annotator.students import moderation
from annotator.students.participation import (
    FILTERS,
    BallotRecord,
    Participant,
    credit_rows,
    matching,
    participants,
)
from annotator.students.withdrawal import withdraw
from annotator.studies.changes import change_settings
from summarizer import as_csv
from summarizer.formats import XLSX, workbook_chunks

PAGE = 200


@study_view
@require_safe
def students_page(request: HttpRequest, study: Study) -> HttpResponse:
    with snapshot():
        found = matching(study, request.GET.get("search", ""), request.GET.get("show", ""))
        page = Paginator(found, PAGE).get_page(request.GET.get("page"))
        context = {
            "study": study,
            "page": page,
            "participants": participants(list(page)),
            "has_people": study.annotators.exists(),
            "by_consent": study.consent_text or study.annotators.exclude(consented=None).exists(),
            "filters": {name: label for name, (label, _condition) in FILTERS.items()},
        }
    return render(request, "students/students.html", context)


@study_view
@action
def change_admission(request: HttpRequest, study: Study) -> HttpResponse:
    match request.POST.get("change"):
        case "stop" | "allow" as change:
            change_settings(study, accepts_joins=change == "allow")
        case "anyone":
            change_settings(study, uses_roster=False)
    return back(request)


@study_view
@require_safe
def credit(request: HttpRequest, study: Study, extension: str) -> HttpResponse:
    """Only a workbook keeps 0012345 and 21E104 as text when a spreadsheet opens it."""
    name, rows = f"{study.name}-credit.{extension}", credit_rows(study)
    if extension == "csv":
        return download(name, as_csv(rows))
    return HttpResponse(b"".join(workbook_chunks(rows)), XLSX, headers=attachment(name))


@study_view
@require_safe
def student_page(request: HttpRequest, study: Study, student_id: int) -> HttpResponse:
    with snapshot():
        (student,) = participants([get_object_or_404(study.annotators, pk=student_id)])
        rows = [] if student.annotator.needs_consent else _with_texts(study, student)
    context = {"study": study, "student": student, "rows": rows}
    return render(request, "students/student.html", context)


@study_view
@require_safe
def voters_page(request: HttpRequest, study: Study) -> HttpResponse:
    """List those who agreed, or with ?id= one's ballots."""
    voters = study.annotators.filter(consented=True).order_by("key")
    with snapshot():
        if "id" in request.GET:
            (voter,) = participants([get_object_or_404(voters, key=request.GET["id"])])
            context = {"student": voter, "rows": _with_texts(study, voter)}
        else:
            page = Paginator(voters, PAGE).get_page(request.GET.get("page"))
            context = {"page": page, "participants": participants(list(page))}
    return render(request, "students/voters.html", {"study": study, **context})


def _with_texts(study: Study, student: Participant) -> list[tuple[BallotRecord, Text]]:
    texts = study.all_texts.in_bulk([ballot.text_id for ballot in student.ballots])
    return [(ballot, texts[ballot.text_id]) for ballot in student.ballots]


@study_view
@action
def change_students(request: HttpRequest, study: Study) -> HttpResponse:
    people = _selected(request, study)
    if not (count := people.count()):
        raise RefusalError(_("Select at least one student."))
    match request.POST.get("change"):
        case "exclude":
            moderation.exclude(people, excluded=True)
            messages.success(request, _("People excluded: %(count)d.") % {"count": count})
        case "include":
            moderation.exclude(people, excluded=False)
            messages.success(request, _("People counted again: %(count)d.") % {"count": count})
        case "release":
            moderation.release_texts(people)
            messages.success(request, _("The texts that they held are on offer again."))
        case "erase" if "confirmed" in request.POST:
            withdraw(people)
            messages.success(request, _("People erased: %(count)d.") % {"count": count})
            return redirect("students", study.name)
        case "erase":
            context = {
                "study": study,
                "people": list(people),
                "ballots": Ballot.objects.filter(annotator__in=people).count(),
            }
            return render(request, "students/erase.html", context)
    return back(request)


def _selected(request: HttpRequest, study: Study) -> QuerySet[Annotator]:
    """Return the ticked people, or all who match the page's search."""
    if "all" in request.POST:
        found = matching(study, request.POST.get("search", ""), request.POST.get("show", ""))
        return study.annotators.filter(pk__in=found.values("pk"))
    ids = re.findall(r"\b[0-9]{1,18}\b", " ".join(request.POST.getlist("student")))
    return study.annotators.filter(pk__in=ids)


@study_view
@action
def reset_number(request: HttpRequest, study: Study, student_id: int) -> HttpResponse:
    annotator = get_object_or_404(study.annotators, pk=student_id)
    if (change := request.POST.get("change")) in ("reset", "reassign"):
        moderation.reset_claim(annotator, same_person=change == "reset")
        messages.success(request, _("The number can be claimed again."))
    return redirect("students", study.name)


@study_view
@action
def change_ballot(request: HttpRequest, study: Study, ballot_id: int) -> HttpResponse:
    shown = (Ballot.State.COUNTED, Ballot.State.EXCLUDED)
    ballot = get_object_or_404(Ballot, text__study=study, state__in=shown, pk=ballot_id)
    moderation.exclude_ballot(ballot, excluded=request.POST.get("change") == "exclude")
    return back(request)
