from http import HTTPStatus

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe

from annotator.accounts.credentials import redeem_sign_in


@require_safe
def sign_in(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/signin.html")


@never_cache
@require_GET
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    if user := redeem_sign_in(token):
        auth.login(request, user)
    elif not request.user.is_authenticated:
        context = {"spent": True}
        return render(request, "accounts/signin.html", context, status=HTTPStatus.FORBIDDEN)
    return redirect("home")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("home")
