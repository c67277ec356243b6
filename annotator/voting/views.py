from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from annotator.accounts.access import study_view
from annotator.errors import RefusalError
from annotator.models import Study
from annotator.studies.lookup import as_typed, place_with_code


@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    if "code" in request.GET:
        return vote(request, request.GET["code"])
    return render(request, "voting/code.html")


@require_safe
@gzip_page
def vote(request: HttpRequest, code: str) -> HttpResponse:
    """The voting page. Its script joins, so that a link preview takes nobody's place."""
    try:
        study, group = place_with_code(code)
    except RefusalError as refusal:
        # Only the page's script knows whether this browser joined before the code was replaced.
        if former := Study.objects.filter(replaced_codes__code=as_typed(code)).first():
            page = {"study": former, "replaced": True}
            return render(request, "voting/vote.html", page, status=refusal.status)
        context = {"error": refusal, "code": code}
        return render(request, "voting/code.html", context, status=refusal.status)
    code = (group or study).join_code
    if study.procedure.get("paid"):
        return redirect(reverse("participate", args=[code], query=request.GET))
    if "code" in request.GET:
        return redirect("vote", code)
    return render(request, "voting/vote.html", {"study": study, "code": code, "group": group})


@require_safe
@gzip_page
def resume(request: HttpRequest, key: str) -> HttpResponse:
    """The voting page of those who have joined. It outlasts the code, and admits nobody new."""
    return render(request, "voting/vote.html", {"study": get_object_or_404(Study, key=key)})


@study_view
@require_safe
def preview(request: HttpRequest, study: Study) -> HttpResponse:
    return render(request, "voting/vote.html", {"study": study, "preview": True})
