"""Adding to the class list."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from annotator.accounts.access import study_view
from annotator.errors import RefusalError
from annotator.models import Study
from annotator.students.roster import add_to_roster


@study_view
@require_http_methods(["GET", "POST"])
def roster_page(request: HttpRequest, study: Study) -> HttpResponse:
    pasted, error = request.POST.get("roster", ""), None
    if request.method == "POST":
        try:
            added = add_to_roster(study, pasted)
        except RefusalError as refusal:
            error = refusal
        else:
            messages.success(request, _("Added to the class list: %(added)d.") % {"added": added})
            return redirect("students", study.name)
    context = {"study": study, "pasted": pasted, "error": error}
    return render(request, "students/roster.html", context)
