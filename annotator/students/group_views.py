"""The page of a study's groups."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from annotator.accounts.access import action, study_view
from annotator.accounts.actions import answer, confirm, report
from annotator.models import Group, Study
from annotator.server.address import link
from annotator.students import groups
from annotator.studies.views import confirm_and_replace_code


@study_view
@require_safe
def groups_page(request: HttpRequest, study: Study) -> HttpResponse:
    context = {
        "study": study,
        "groups": [(group, link("vote", group.join_code)) for group in groups.sized_groups(study)],
        "ungrouped": study.annotators.filter(is_student=True, group=None).count(),
    }
    return render(request, "students/groups.html", context)


@study_view
@action
def add_group(request: HttpRequest, study: Study) -> HttpResponse:
    group = groups.create_group(study, request.POST.get("name", ""))
    report(request, _("The group “%(name)s” is added.") % {"name": group})
    return redirect("groups", study.name)


@study_view
@action
def change_group(request: HttpRequest, study: Study, group_id: int) -> HttpResponse:
    group = get_object_or_404(study.groups, pk=group_id)
    match request.POST.get("change"):
        case "rename":
            _rename(request, group)
        case "code":
            confirm_and_replace_code(request, group, fields={"change": "code"})
        case "delete":
            _delete(request, group)
    return redirect("groups", study.name)


def _rename(request: HttpRequest, group: Group) -> None:
    form, former = forms.Form(answer(request)), group.name
    form.fields["name"] = forms.CharField(
        label=_("Name"),
        initial=former,
        max_length=groups.NAME_LENGTH,
        widget=forms.TextInput({"dir": "auto", "autofocus": True}),
    )
    confirm(
        request,
        _("Rename the group “%(name)s”") % {"name": former},
        button=_("Change the name"),
        fields={"change": "rename"},
        form=form,
        destroys=False,
    )
    groups.rename_group(group, form.cleaned_data["name"])
    undo = {"change": "rename", "name": former, "confirmed": ""}
    report(request, _("The group is now “%(name)s”.") % {"name": group}, undo=undo)


def _delete(request: HttpRequest, group: Group) -> None:
    rounds = list(group.rounds.all())
    confirm(
        request,
        _("Delete the group “%(name)s”?") % {"name": group},
        _(
            "Its people (%(count)d) keep their ballots and credit, and are then in no group. Its "
            "link will admit nobody new."
        )
        % {"count": group.annotators.count()},
        _("It is removed from these rounds. A round with no other group goes to nobody:")
        if rounds
        else "",
        names=rounds,
        button=_("Delete"),
        fields={"change": "delete"},
    )
    groups.delete_group(group)
    report(request, _("The group is deleted."))
