"""Signing in and out, and one's own account."""

from http import HTTPStatus

from axes.utils import reset as unlock
from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from annotator.accounts import credentials
from annotator.accounts.access import action, user_of
from annotator.accounts.actions import confirm, report
from annotator.db.transactions import writing
from annotator.models import Credential

API = Credential.Kind.API


class SignInForm(AuthenticationForm):
    def clean_username(self) -> str:
        return str(self.cleaned_data["username"]).lower()  # a phone capitalises the first letter


sign_in = LoginView.as_view(template_name="accounts/signin.html", form_class=SignInForm)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only the page's button spends a link, since mail scanners and previews open links too."""
    if request.method != "POST" and (user := credentials.sign_in_user(token)):
        return render(request, "accounts/link.html", {"account": user})
    if request.method == "POST" and (user := credentials.redeem_sign_in(token)):
        unlock(username=user.username)
        auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
        # The first administrator can make another link at the machine, and has a study to start.
        if not user.has_usable_password() and not credentials.is_first_administrator(user):
            return redirect("account")
    elif not request.user.is_authenticated:
        context = {"spent": True, "form": SignInForm()}
        return render(request, "accounts/signin.html", context, status=HTTPStatus.FORBIDDEN)
    return redirect("home")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("home")


@login_required
@require_http_methods(["GET", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    # The old password is not asked for, since whoever came by a sign-in link may not have one.
    user = user_of(request)
    form = SetPasswordForm(user, request.POST or None)
    if form.is_valid():
        page = "account" if user.has_usable_password() else "home"
        auth.update_session_auth_hash(request, form.save())
        report(request, _("Your password is set."))
        return redirect(page)
    tokens = user.credentials.filter(kind=API).order_by("pk")
    return render(request, "accounts/account.html", {"form": form, "tokens": tokens})


@login_required
@require_POST
def add_token(request: HttpRequest) -> HttpResponse:
    label = request.POST.get("label", "").replace("\0", "")[:100]
    token = credentials.issue(user_of(request), API, label)
    return show_secret(request, _("Your new API token"), token, "account")


@login_required
@action
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(user_of(request).credentials, pk=token_id)
    confirm(
        request,
        _("Revoke this token?"),
        _("A program that uses it stops working until you give it a new one."),
        names=[token.label] if token.label else [],
        button=_("Revoke"),
        fields={},
    )
    with writing():
        token.delete()
    report(request, _("The token is revoked."))
    return redirect("account")


def show_secret(request: HttpRequest, title: str, secret: str, back: str) -> HttpResponse:
    """Show it in the answer itself: a message for the next page would be stored in the clear."""
    context = {"title": title, "secret": secret, "back": back}
    response = render(request, "accounts/secret.html", context)
    response["Cache-Control"] = "no-store"
    return response
