"""The teacher's pages of students.

Where consent is asked, a student's ballots would show by their absence from the results that the
student declined. So these pages show only how many there are, and the voters' page shows the
ballots of those who agreed, under the ids that exports use.
"""

from collections import defaultdict
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from annotator.accounts.access import action, back, study_view
from annotator.accounts.actions import answer, confirm, id_list, posted_ids, report
from annotator.db.transactions import snapshot
from annotator.errors import RefusalError
from annotator.models import Annotator, Ballot, Study
from annotator.pages.downloads import attachment, download
from annotator.pages.live import number_in
from annotator.participants.checks import is_check
from annotator.students import groups, moderation
from annotator.students.credit import credit_sheet
from annotator.students.participation import (
    FILTERS,
    Participant,
    compare,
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
        found = matching(study, request.GET)
        page = Paginator(found, PAGE).get_page(request.GET.get("page"))
        context = {
            "study": study,
            "page": page,
            "participants": participants(list(page)),
            "has_people": study.annotators.exists(),
            "groups": list(study.groups.all()),
            "group": study.groups.filter(pk=number_in(request, "group", 0, 0, 2**62)).first(),
            "by_consent": study.asks_consent,
            "filters": {name: label for name, (label, _condition) in FILTERS.items()},
        }
    return render(request, "students/students.html", context)


@study_view
@action
def change_admission(request: HttpRequest, study: Study) -> HttpResponse:
    match request.POST.get("change"):
        case "stop":
            change_settings(study, accepts_joins=False)
            report(request, _("New joins are stopped."), undo={"change": "allow"})
        case "allow":
            change_settings(study, accepts_joins=True)
            report(request, _("New joins are allowed."), undo={"change": "stop"})
        case "anyone":
            change_settings(study, uses_roster=False)
            report(request, _("Joining no longer needs a number."), undo={"change": "listed"})
        case "listed":
            change_settings(study, uses_roster=True)
            report(request, _("Joining needs a listed number again."), undo={"change": "anyone"})
    return back(request)


@study_view
@require_safe
def credit(request: HttpRequest, study: Study, extension: str) -> HttpResponse:
    """Only a workbook keeps 0012345 and 21E104 as text when a spreadsheet opens it."""
    wanted = number_in(request, "group", 0, 0, 2**62)
    sheet = credit_sheet(study, get_object_or_404(study.groups, pk=wanted) if wanted else None)
    if extension == "moodle":
        return download(f"{study.name}-moodle.csv", sheet.for_moodle())
    name, rows = f"{study.name}-credit.{extension}", sheet.rows()
    if extension == "csv":
        return download(name, as_csv(rows))
    return HttpResponse(b"".join(workbook_chunks(rows)), XLSX, headers=attachment(name))


@study_view
@require_safe
def student_page(request: HttpRequest, study: Study, student_id: int) -> HttpResponse:
    with snapshot():
        person = get_object_or_404(study.annotators, pk=student_id)
        (student,) = participants([person], compared=False)
        shown = {} if person.needs_consent else _ballots_page(request, study, student)
    context = {"study": study, "student": student, **shown}
    return render(request, "students/student.html", context)


@study_view
@require_safe
def voters_page(request: HttpRequest, study: Study) -> HttpResponse:
    """List those who agreed, or with ?id= one's ballots."""
    voters = study.annotators.filter(consented=True).order_by("key")
    with snapshot():
        if "id" in request.GET:
            person = get_object_or_404(voters, key=request.GET["id"])
            (voter,) = participants([person], compared=False)
            context = {"student": voter, **_ballots_page(request, study, voter)}
        else:
            page = Paginator(voters, PAGE).get_page(request.GET.get("page"))
            context = {"page": page, "participants": participants(list(page))}
    return render(request, "students/voters.html", {"study": study, **context})


def _ballots_page(request: HttpRequest, study: Study, student: Participant) -> dict[str, Any]:
    """For `students/ballots.html`."""
    page = Paginator(student.ballots, PAGE).get_page(request.GET.get("page"))
    texts = study.all_texts.in_bulk([ballot.text_id for ballot in page])
    compare(page, list(texts))
    rows = [(ballot, texts[ballot.text_id]) for ballot in page]
    # How checks went is shown by name, so their picks would tie a name to a voter.
    return {"page": page, "rows": [row for row in rows if not is_check(study, row[1])]}


@study_view
@action
def change_students(request: HttpRequest, study: Study) -> HttpResponse:
    people = _selected(request, study)
    if not people.exists():
        raise RefusalError(_("Select at least one student."))
    match change := request.POST.get("change"):
        case "exclude" | "include":
            _exclude(request, people, excluded=change == "exclude")
        case "release":
            moderation.release_texts(people)
            report(request, _("The texts reserved for them can now go to other students."))
        case "move":
            _move(request, study, people)
        case "move-back":
            for group in [None, *study.groups.all()]:
                ids = posted_ids(request, f"group-{group and group.pk}")
                groups.move(people.filter(pk__in=ids), group)
            report(request, _("They are back in their groups."))
        case "erase":
            _erase(request, people)
            return redirect("students", study.name)
    return back(request)


def _selected(request: HttpRequest, study: Study) -> QuerySet[Annotator]:
    """Return the ticked people, or all who match the page's search."""
    if "all" in request.POST:
        found = matching(study, request.POST)
        return study.annotators.filter(pk__in=found.values("pk"))
    return study.annotators.filter(pk__in=posted_ids(request, "student"))


def _exclude(request: HttpRequest, people: QuerySet[Annotator], *, excluded: bool) -> None:
    changing = people.exclude(excluded=excluded)
    ids = list(changing.values_list("pk", flat=True))
    moderation.exclude(changing, excluded=excluded)
    message = (
        _("People excluded: %(count)d.") if excluded else _("People counted again: %(count)d.")
    )
    undo = {"change": "include" if excluded else "exclude", "student": id_list(ids)}
    report(request, message % {"count": len(ids)}, undo=undo if ids else None)


def _move(request: HttpRequest, study: Study, people: QuerySet[Annotator]) -> None:
    rows, form = list(people.order_by("number_key", "pk")), forms.Form(answer(request))
    form.fields["to"] = forms.ModelChoiceField(
        study.groups.all(), label=_("Group"), empty_label=_("No group"), required=False
    )
    question = ngettext(
        "Move %(count)d person to a group", "Move %(count)d people to a group", len(rows)
    )
    confirm(
        request,
        question % {"count": len(rows)},
        _("They keep their ballots and credit, and get that group's rounds."),
        names=[f"{person} {person.name}".strip() for person in rows],
        button=_("Move"),
        fields={"change": "move", "student": id_list(person.pk for person in rows)},
        form=form,
        destroys=False,
    )
    former, by_group = groups.move(people, form.cleaned_data["to"]), defaultdict(list)
    for person, group in former.items():
        by_group[f"group-{group}"].append(person)
    undo = {"change": "move-back", "student": id_list(former)}
    undo |= {field: id_list(ids) for field, ids in by_group.items()}
    message = _("People moved: %(count)d.") % {"count": len(former)}
    report(request, message, undo=undo if former else None)


def _erase(request: HttpRequest, people: QuerySet[Annotator]) -> None:
    rows = list(people.order_by("number_key", "pk"))
    counted = {"count": len(rows)}
    confirm(
        request,
        ngettext("Erase %(count)d person?", "Erase %(count)d people?", len(rows)) % counted,
        _(
            "Their numbers, names, credit and ballots (%(ballots)s) go for good. Delete your "
            "earlier backups and exports too, since those hold them."
        )
        % {"ballots": Ballot.objects.filter(annotator__in=people).count()},
        names=[f"{person} {person.name}".strip() for person in rows],
        button=_("Erase"),
        fields={"change": "erase", "student": id_list(person.pk for person in rows)},
    )
    withdraw(people)
    report(request, _("People erased: %(count)d.") % counted)


@study_view
@action
def reset_number(request: HttpRequest, study: Study, student_id: int) -> HttpResponse:
    person, change = get_object_or_404(study.annotators, pk=student_id), request.POST.get("change")
    if person.number_key and change in ("lock", "unlock"):
        moderation.lock_number(person, locked=change == "lock")
        if change == "lock":
            message = _("Only the student's personal link now leads to this number.")
            report(request, message, undo={"change": "unlock"})
        return back(request)
    if not person.number_key or change not in ("reset", "reassign"):
        return redirect("students", study.name)
    if change == "reassign":
        confirm(
            request,
            _("Did someone else take the number %(number)s?") % {"number": person.number},
            _(
                "The ballots sent under it (%(count)d) will be excluded, and earn nobody credit. "
                "The number starts afresh, and the device that holds it is shut out."
            )
            % {"count": person.ballots.count()},
            _(
                "If some of them are the student's own, go back and choose “Same student, new "
                "device”. That also shuts the device out, but keeps the ballots and their credit."
            ),
            names=[person.name] if person.name else [],
            button=_("Start the number afresh"),
            fields={"change": change},
        )
    moderation.reset_claim(person, same_person=change == "reset")
    report(request, _("The number can be claimed again."))
    if not study.accepts_joins:
        report(request, _("New joins are stopped, so allow them until the student is back in."))
    return redirect("students", study.name)


@study_view
@action
def change_ballot(request: HttpRequest, study: Study, ballot_id: int) -> HttpResponse:
    shown = (Ballot.State.COUNTED, Ballot.State.EXCLUDED)
    ballot = get_object_or_404(Ballot, text__study=study, state__in=shown, pk=ballot_id)
    excluded = request.POST.get("change") == "exclude"
    moderation.exclude_ballot(ballot, excluded=excluded)
    message = _("The ballot is excluded.") if excluded else _("The ballot is restored.")
    report(request, message, undo={"change": "include" if excluded else "exclude"})
    return back(request)
