"""Issuing and checking API tokens and one-time sign-in links."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Credential
from annotator.server.address import link
from annotator.tokens import digest, new_token

SIGN_IN_LIFETIME = timedelta(hours=24)


def administrator() -> User:
    """Return the first administrator. A new site gets one, without a password."""
    with writing():
        return _first_administrator() or User.objects.create(
            username="admin", is_superuser=True, password=make_password(None)
        )


def is_first_administrator(user: User) -> bool:
    return user == _first_administrator()


def _first_administrator() -> User | None:
    return User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first()


def user_named(name: str | None) -> User:
    """Return an active account by its name, or without one the administrator."""
    if name is None:
        return administrator()
    if user := User.objects.filter(username=name.strip().lower(), is_active=True).first():
        return user
    raise RefusalError(_("There is no active account named “%(name)s”.") % {"name": name})


def sign_in_link(user: User) -> str:
    """Return a new link, which takes the place of the user's older ones."""
    with writing():
        revoke_sign_in_links(user)
        token = issue(user, Credential.Kind.SIGN_IN)
    return link("follow-link", token)


def revoke_sign_in_links(user: User) -> None:
    with writing():
        user.credentials.filter(kind=Credential.Kind.SIGN_IN).delete()


def issue(user: User, kind: Credential.Kind, label: str = "") -> str:
    token = new_token()
    with writing():
        Credential.objects.create(user=user, kind=kind, digest=digest(token), label=label)
    return token


def _matching(token: str, kind: Credential.Kind) -> QuerySet[Credential]:
    found = Credential.objects.filter(kind=kind, digest=digest(token), user__is_active=True)
    return found.select_related("user")


def api_user(token: str) -> User | None:
    credential = _matching(token, Credential.Kind.API).first()
    return credential.user if credential else None


def sign_in_user(token: str) -> User | None:
    """Return the user whose sign-in link this is, if it still works."""
    fresh = timezone.now() - SIGN_IN_LIFETIME
    credential = _matching(token, Credential.Kind.SIGN_IN).filter(created__gt=fresh).first()
    return credential.user if credential else None


def redeem_sign_in(token: str) -> User | None:
    """Return the user whose sign-in link this is, and spend the link."""
    with writing():
        if user := sign_in_user(token):
            revoke_sign_in_links(user)
        return user
