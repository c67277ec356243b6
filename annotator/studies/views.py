"""The list of studies, and a study's settings."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.defaultfilters import date
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from annotator.accounts.access import action, back, controls, study_view, user_of, visible_studies
from annotator.accounts.actions import Fields, answer, confirm, previous_page, report
from annotator.accounts.credentials import user_named
from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Ballot, Group, Study
from annotator.studies import changes
from annotator.studies.forms import ZONES, DeletionForm, NameForm, SettingsForm


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("join")
    in_use, retired = (
        Count("texts", filter=Q(texts__staged=False, texts__retired=value))
        for value in (False, True)
    )
    studies = visible_studies(request).annotate(in_use=in_use, retired=retired).order_by("name")
    is_new = all(study.simulated for study in studies)
    return render(request, "studies/home.html", {"studies": studies, "is_new": is_new})


@login_required
@action
def create(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.POST, instance=Study(owner=user_of(request), state=Study.State.DRAFT))
    if (zone := request.POST.get("time_zone", "")) in ZONES:
        form.instance.time_zone = zone
    with writing():
        if not form.is_valid():
            raise RefusalError(str(form.errors["name"][0]))
        return redirect("texts", form.save().name)


@study_view
@require_http_methods(["GET", "POST"])
def settings_page(request: HttpRequest, study: Study) -> HttpResponseBase:
    """Here the buttons that open and close the study save the form first."""
    with writing(study.pk):  # so that no first ballot comes between the quota's check and change
        form = SettingsForm(request.POST or None, Study.objects.get(pk=study.pk))
        if form.is_valid():
            changes.change_settings(study, **form.cleaned_data)
    if form.is_valid():
        if form.has_changed() or "state" not in request.POST:
            report(request, _("The settings are saved."))
        return _change_state(request, study, reverse("settings", args=[study.name]))
    students = study.annotators.filter(is_student=True)
    context = {
        "study": study,
        "form": form,
        "text_count": study.texts.count(),
        "student_count": students.exclude(token_digest=None, number_key="").count(),
        "in_control": controls(request, study),
    }
    return render(request, "studies/settings.html", context)


@study_view
def set_state(request: HttpRequest, study: Study) -> HttpResponseBase:
    return _change_state(request, study, previous_page(request))


@action
def _change_state(request: HttpRequest, study: Study, page: str) -> HttpResponse:
    """Apply the posted state, if there is one, and go to the projector or back to the page."""
    if (state := request.POST.get("state")) not in Study.State.values:
        return redirect(page)
    url, before = reverse("set-state", args=[study.name]), study.status
    if state == Study.State.OPEN and study.closes_at and study.is_past_closing:
        time = date(study.closes_at.astimezone(study.zone), "Y-m-d H:i T")
        confirm(
            request,
            _("Open the study after its closing time?"),
            _(
                "The closing time, %(time)s, has passed. Opening removes it, and students can "
                "vote until you close the study. To extend it, set a later time under Settings."
            )
            % {"time": time},
            button=_("Open with no closing time"),
            fields={"state": state, "back": page},
            url=url,
        )
        report(request, _("The closing time, %(time)s, is removed.") % {"time": time})
    changes.set_state(study, Study.State(state))
    if state == Study.State.OPEN and "undoing" not in request.POST:
        return redirect("projector", study.name)
    message = {
        Study.State.OPEN: _("Voting is open."),
        Study.State.CLOSED: _("Voting is closed."),
        Study.State.DRAFT: _("The study is a draft again, so nobody can vote."),
    }[Study.State(state)]
    undo = {"state": before.value, "undoing": ""} if before != state else None
    report(request, message, undo=undo, url=url)
    return redirect(page)


@study_view
@action
def replace_code(request: HttpRequest, study: Study) -> HttpResponse:
    confirm_and_replace_code(request, study, fields={})
    return back(request)


def confirm_and_replace_code(request: HttpRequest, holder: Study | Group, fields: Fields) -> None:
    confirm(
        request,
        _("Replace the join code?"),
        _(
            "The code %(code)s, its link and its QR code will admit nobody new, wherever you have "
            "printed or posted them."
        )
        % {"code": holder.join_code},
        button=_("Replace the code and link"),
        fields=fields,
    )
    changes.replace_code(holder)
    report(request, _("The code is replaced. Students who have joined are not affected."))


@study_view
@action
def share(request: HttpRequest, study: Study) -> HttpResponse:
    if not controls(request, study):
        raise PermissionDenied
    name, change = request.POST.get("username", ""), request.POST.get("change")
    if change == "remove":  # also an account that has been disabled
        with writing(study.pk):
            study.members.remove(*study.members.filter(username=name))
        message = _("The study is no longer shared with %(name)s.") % {"name": name}
        report(request, message, undo={"change": "add", "username": name})
        return back(request)
    user = user_named(name)
    named = {"name": user.username}
    if user == study.owner:
        report(request, _("%(name)s already owns the study.") % named)
    elif change == "transfer":
        confirm(
            request,
            _("Make %(name)s the owner?") % named,
            _(
                "Only the owner and administrators can share the study, delete it or give it "
                "back. The present owner stays on as one of its researchers."
            ),
            button=_("Make owner"),
            fields={"change": change, "username": user.username},
        )
        changes.transfer(study, user)
        report(request, _("%(name)s now owns the study.") % named)
    elif study.members.contains(user):
        report(request, _("The study is already shared with %(name)s.") % named)
    else:
        with writing(study.pk):
            study.members.add(user)
        undo = {"change": "remove", "username": user.username}
        report(request, _("The study is now shared with %(name)s.") % named, undo=undo)
    return back(request)


@study_view
@action
def delete(request: HttpRequest, study: Study) -> HttpResponse:
    if not controls(request, study):
        raise PermissionDenied
    counts = {
        "texts": study.texts.count(),
        "retired": study.all_texts.filter(retired=True).count(),
        "ballots": Ballot.objects.filter(text__study=study).count(),
    }
    confirm(
        request,
        _("Delete the study “%(name)s”?") % {"name": study.name},
        _(
            "Its texts (%(texts)d), retired texts (%(retired)d) and ballots (%(ballots)d) go for "
            "good, with its students, their credit and its experiments."
        )
        % counts,
        button=_("Delete"),
        fields={},
        form=DeletionForm(answer(request), study),
    )
    changes.delete_study(study)
    report(request, _("The study is deleted."))
    return redirect("home")
