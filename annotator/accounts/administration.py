"""The administrators' page of accounts."""

from functools import wraps
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from annotator.accounts import credentials
from annotator.accounts.access import View, action
from annotator.accounts.actions import report
from annotator.accounts.views import show_secret
from annotator.db.transactions import writing
from annotator.errors import RefusalError

# What each button sets, what it reports, and the button that undoes it
CHANGES = {
    "promote": ({"is_superuser": True}, gettext_lazy("%(name)s is an administrator."), "demote"),
    "demote": ({"is_superuser": False}, gettext_lazy("%(name)s is a researcher."), "promote"),
    "enable": ({"is_active": True}, gettext_lazy("%(name)s can sign in again."), "disable"),
    "disable": ({"is_active": False}, gettext_lazy("%(name)s can no longer sign in."), "enable"),
}


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "is_superuser"]
        labels = {"is_superuser": gettext_lazy("Administrator")}
        help_texts = {"username": "", "is_superuser": ""}

    def clean_username(self) -> str:
        return str(self.cleaned_data["username"]).lower()


def for_administrators(view: View) -> View:
    @login_required
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request, **arguments)

    return checked


@for_administrators
@require_http_methods(["GET", "POST"])
def accounts(request: HttpRequest) -> HttpResponse:
    form = AccountForm(request.POST or None)
    with writing():
        if form.is_valid():
            form.instance.set_unusable_password()
            return _show_link(request, form.save())
    context = {"form": form, "accounts": User.objects.order_by("username")}
    return render(request, "accounts/accounts.html", context)


@for_administrators
@action
def change_account(request: HttpRequest, user_id: int) -> HttpResponse:
    user, change = get_object_or_404(User, pk=user_id), request.POST.get("change", "")
    if change == "link":
        return _show_link(request, user)
    if user == request.user:  # which also means that an administrator always remains
        raise RefusalError(_("Ask another administrator to change your own account."))
    if change in CHANGES:
        values, message, opposite = CHANGES[change]
        with writing():
            changed = User.objects.filter(pk=user_id).exclude(**values).update(**values)
        undo = {"change": opposite} if changed else None
        report(request, message % {"name": user.username}, undo=undo)
    return redirect("accounts")


def _show_link(request: HttpRequest, user: User) -> HttpResponse:
    title = _("A sign-in link for %(name)s, good once within 24 hours") % {"name": user.username}
    return show_secret(request, title, credentials.sign_in_link(user), "accounts")
