from dataclasses import dataclass

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from annotator.accounts.access import study_view
from annotator.accounts.actions import report
from annotator.db.transactions import snapshot
from annotator.errors import RefusalError
from annotator.models import Annotator, Study
from annotator.models.participants import Procedure
from annotator.pages.downloads import download
from annotator.participants import paid
from annotator.participants.checks import check_results
from annotator.participants.forms import ProcedureForm
from annotator.server.address import is_local_only, link
from annotator.studies.lookup import place_with_code
from summarizer import as_csv

MOST_ROWS = 500  # on the page; the file has all


@require_http_methods(["GET", "HEAD", "POST"])
def enter(request: HttpRequest, code: str) -> HttpResponse:
    """Where a paid participant's link leads. Only its button joins, so a link preview does not."""
    context: dict[str, object] = {"participant": paid.id_in(request.GET)}
    context["previewing"] = request.GET.get("assignmentId") == paid.MTURK_PREVIEW
    try:
        study, group = place_with_code(code)
        context["study"] = study
        if not Procedure.of(study).paid:
            return redirect("vote", code)
        if request.method == "POST":
            context["typed"] = typed = request.POST.get("participant", "").strip()
            token = paid.admit(study, group, typed)
            return redirect(f"{reverse('resume', args=[study.key])}#{token}")
    except RefusalError as refusal:
        context["error"] = refusal
        return render(request, "participants/enter.html", context, status=refusal.status)
    return render(request, "participants/enter.html", context)


@dataclass(frozen=True)
class Standing:
    """It is the same whether or not the participant agreed to the consent text."""

    annotator: Annotator
    ballots: int
    finished: bool
    passed: int
    failed: int


@study_view
@require_http_methods(["GET", "HEAD", "POST"])
def participants_page(request: HttpRequest, study: Study) -> HttpResponse:
    form = ProcedureForm(study, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        report(request, _("Saved."))
        return redirect("participants", study.name)
    procedure = Procedure.of(study)
    with snapshot():
        people = _standings(study) if procedure.paid or procedure.check_texts else []
    if request.GET.get("download") == "participants.csv":
        header = ["participant", "ballots", "finished", "checks_passed", "checks_failed"]
        rows = ([str(p.annotator), p.ballots, int(p.finished), p.passed, p.failed] for p in people)
        return download(f"{study.name}-participants.csv", as_csv([header, *rows]))
    places = [("", study.join_code), *study.groups.values_list("name", "join_code")]
    context = {
        "study": study,
        "form": form,
        "procedure": procedure,
        "links": [(name, link("vote", code) + paid.PROLIFIC_QUERY) for name, code in places],
        "local_only": is_local_only(),
        "people": people[:MOST_ROWS],
        "more": len(people[MOST_ROWS:]),
    }
    return render(request, "participants/participants.html", context)


def _standings(study: Study) -> list[Standing]:
    """List those who have joined, with those who failed a check first."""
    joined = study.annotators.filter(is_student=True).exclude(token_digest=None)
    results, required = check_results(study, joined), paid.required_ballots(study)
    people = [
        Standing(one, one.done, one.done >= required, own.count(True), own.count(False))
        for one in joined.annotate(done=Count("ballots")).order_by("pk")
        for own in [results.get(one.pk, [])]
    ]
    return sorted(people, key=lambda standing: -standing.failed)
