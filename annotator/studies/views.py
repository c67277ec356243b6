"""The list of studies, and a study's settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from annotator.accounts.access import action, back, controls, study_view, user_of, visible_studies
from annotator.accounts.credentials import user_named
from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Study
from annotator.studies import changes
from annotator.studies.forms import NameForm, SettingsForm


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("join")
    published = Count("texts", filter=Q(texts__staged=False, texts__retired=False))
    studies = visible_studies(request).annotate(text_count=published).order_by("name")
    return render(request, "studies/home.html", {"studies": studies})


@login_required
@action
def create(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.POST, instance=Study(owner=user_of(request), state=Study.State.DRAFT))
    with writing():
        if not form.is_valid():
            raise RefusalError(str(form.errors["name"][0]))
        return redirect("texts", form.save().name)


@study_view
@require_http_methods(["GET", "POST"])
def settings_page(request: HttpRequest, study: Study) -> HttpResponse:
    with writing():  # so that no first ballot comes between the check of the quota and its change
        form = SettingsForm(request.POST or None, Study.objects.get(pk=study.pk))
        if form.is_valid():
            changes.change_settings(study, **form.cleaned_data)
            messages.success(request, _("The settings are saved."))
            return redirect("settings", study.name)
    context = {
        "study": study,
        "form": form,
        "text_count": study.texts.count(),
        "student_count": study.annotators.filter(is_student=True).count(),
        "in_control": controls(request, study),
    }
    return render(request, "studies/settings.html", context)


@study_view
@action
def set_state(request: HttpRequest, study: Study) -> HttpResponse:
    if (state := request.POST.get("state")) in Study.State.values:
        changes.set_state(study, Study.State(state))
    return redirect("projector", study.name) if state == Study.State.OPEN else back(request)


@study_view
@action
def replace_code(request: HttpRequest, study: Study) -> HttpResponse:
    changes.replace_code(study)
    messages.success(request, _("The code is replaced. Students who have joined are not affected."))
    return back(request)


@study_view
@action
def share(request: HttpRequest, study: Study) -> HttpResponse:
    if not controls(request, study):
        raise PermissionDenied
    name, change = request.POST.get("username", ""), request.POST.get("change")
    with writing():
        if change == "remove":
            study.members.remove(*study.members.filter(username=name))
        elif change == "transfer":
            changes.transfer(study, user_named(name))
            return redirect("home")
        else:
            study.members.add(user_named(name))
    return back(request)


@study_view
@action
def delete(request: HttpRequest, study: Study) -> HttpResponse:
    if not controls(request, study):
        raise PermissionDenied
    if request.POST.get("name", "").strip() != study.name:
        raise RefusalError(_("To delete the study, type its name exactly."))
    changes.delete_study(study)
    messages.success(request, _("The study is deleted."))
    return redirect("home")
