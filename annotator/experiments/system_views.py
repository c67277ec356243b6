"""The page on which outside systems are added and deleted."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from annotator.accounts.access import action, study_view
from annotator.accounts.actions import confirm, report
from annotator.experiments import systems
from annotator.experiments.forms import SystemForm
from annotator.models import Study, Task
from annotator.pages.live import respond
from summarizer.formats import Source


@study_view
@require_http_methods(["GET", "POST"])
def systems_page(request: HttpRequest, study: Study) -> HttpResponse:
    """After an upload the address names it, and the form keeps its answers for a second try."""
    uploads, number = study.tasks.filter(kind=Task.Kind.SYSTEM), request.GET.get("upload", "")
    task = uploads.filter(pk=number).first() if number.isdecimal() and len(number) < 19 else None
    form = SystemForm(initial=task.request | {"file": None, "replace": False} if task else None)
    if request.method == "POST" and (form := SystemForm(request.POST, request.FILES)).is_valid():
        file = form.cleaned_data.pop("file")
        task = systems.request_system(
            study, source=Source(file.name, file.read()), **form.cleaned_data
        )
        return redirect(f"{request.path}?upload={task.pk}")
    context = {
        "study": study,
        "form": form,
        "task": task,
        "systems": systems.system_names(study),
        "texts": study.texts.count(),
    }
    return respond(request, "experiments/systems.html", context)


@study_view
@action
def delete_system(request: HttpRequest, study: Study) -> HttpResponse:
    if (name := request.POST.get("system", "")) in systems.system_names(study):
        confirm(
            request,
            _('Delete the scores of "%(name)s"?') % {"name": name},
            _("Experiments that have been run keep its row. To have it back, add its file again."),
            button=_("Delete"),
            fields={"system": name},
        )
        systems.delete_system(study, name)
        report(request, _('The scores of "%(name)s" are deleted.') % {"name": name})
    return redirect("systems", study.name)
