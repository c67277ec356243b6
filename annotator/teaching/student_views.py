"""The teacher's pages of students."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from annotator.accounts.access import action, back, study_view
from annotator.downloads import download
from annotator.errors import RefusalError
from annotator.models import Ballot, Study
from annotator.teaching import care
from annotator.teaching.participation import credit_csv, in_order, participants
from annotator.teaching.roster import add_to_roster
from annotator.transactions import snapshot, writing


@study_view
@require_http_methods(["GET", "POST"])
def students_page(request: HttpRequest, study: Study) -> HttpResponse:
    pasted, error = request.POST.get("roster", ""), None
    if request.method == "POST":
        try:
            added = add_to_roster(study, pasted)
        except RefusalError as refusal:
            error = refusal
        else:
            messages.success(request, _("Added to the class list: %(added)d.") % {"added": added})
            return redirect("students", study.name)
    with snapshot():
        page = Paginator(in_order(study), 200).get_page(request.GET.get("page"))
        context = {"study": study, "page": page, "participants": participants(list(page))}
    return render(request, "teaching/students.html", context | {"pasted": pasted, "error": error})


@study_view
@action
def drop_roster(request: HttpRequest, study: Study) -> HttpResponse:
    with writing():
        Study.objects.filter(pk=study.pk).update(uses_roster=False)
    return back(request)


@study_view
@require_safe
def credit(request: HttpRequest, study: Study) -> HttpResponse:
    return download(f"{study.name}-credit.csv", credit_csv(study))


@study_view
@require_safe
def student_page(request: HttpRequest, study: Study, student_id: int) -> HttpResponse:
    with snapshot():
        (student,) = participants([get_object_or_404(study.annotators, pk=student_id)])
        texts = study.all_texts.in_bulk([ballot.text_id for ballot in student.ballots])
    rows = [(ballot, texts[ballot.text_id]) for ballot in student.ballots]
    return render(
        request, "teaching/student.html", {"study": study, "student": student, "rows": rows}
    )


@study_view
@action
def change_student(request: HttpRequest, study: Study, student_id: int) -> HttpResponse:
    annotator = get_object_or_404(study.annotators, pk=student_id)
    match request.POST.get("change"):
        case "exclude" | "include" as change:
            care.exclude_person(annotator, excluded=change == "exclude")
        case "reset" | "reassign" as change:
            care.reset_claim(annotator, same_person=change == "reset")
            messages.success(request, _("The number can be claimed again."))
            return redirect("students", study.name)
        case "withdraw":
            if "sure" not in request.POST:
                raise RefusalError(_("Tick the box to confirm."))
            care.withdraw(annotator)
            messages.success(request, _("The participant is erased."))
            return redirect("students", study.name)
    return back(request)


@study_view
@action
def change_ballot(request: HttpRequest, study: Study, ballot_id: int) -> HttpResponse:
    ballots = Ballot.objects.filter(text__study=study).exclude(state=Ballot.State.STAGED)
    excluded = request.POST.get("change") == "exclude"
    care.exclude_ballot(get_object_or_404(ballots, pk=ballot_id), excluded=excluded)
    return back(request)
