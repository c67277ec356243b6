from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from annotator.accounts import credentials
from annotator.models import Credential
from tests.annotator.pressing import agree, undo

DOV = "/api/studies/class/dov"


@pytest.fixture
def token():
    return credentials.issue(credentials.administrator(), Credential.Kind.SIGN_IN)


def test_a_sign_in_link_works_once(study, token):
    first, second = Client(), Client()
    assert first.post(f"/signin/{token}").url == "/"
    assert second.get(f"/signin/{token}").status_code == 403
    assert second.post(f"/signin/{token}").status_code == 403
    assert [client.get(DOV).status_code for client in (first, second)] == [200, 401]


def test_a_mail_scanner_neither_spends_a_link_nor_gets_its_session(study, client, token):
    scanner = Client(enforce_csrf_checks=True)
    for _ in range(2):
        assert "Sign in as admin" in scanner.get(f"/signin/{token}").text
    assert scanner.head(f"/signin/{token}").status_code == 200
    assert scanner.post(f"/signin/{token}").status_code == 403  # without the page's form
    assert scanner.get(DOV).status_code == 401
    assert client.post(f"/signin/{token}").url == "/"


def test_a_new_link_revokes_its_holders_older_ones_and_nothing_else(study, staff):
    admin, other = credentials.administrator(), User.objects.create_user("other")
    links = [credentials.sign_in_link(user) for user in (other, admin, admin)]
    assert [Client().get(link).status_code == 403 for link in links] == [False, True, False]
    assert staff.get(DOV).status_code == 200


def test_a_sign_in_link_expires(client, token):
    Credential.objects.update(created=timezone.now() - timedelta(hours=25))
    assert client.post(f"/signin/{token}").status_code == 403


def test_a_sign_in_token_is_no_api_token_and_is_not_stored(study, client, token):
    assert client.get(DOV, headers={"Authorization": f"Bearer {token}"}).status_code == 401
    assert token not in str(list(Credential.objects.values()))


def test_the_administrator_has_no_password():
    assert not credentials.administrator().has_usable_password()


def test_a_bad_token_never_falls_back_to_the_cookie(study, signed_in):
    assert signed_in.get(DOV).status_code == 200
    assert signed_in.get(DOV, headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_wrong_passwords_lock_the_account_not_the_address_and_a_link_unlocks_it():
    def sign_in(name, password):
        return Client().post("/signin/", {"username": name, "password": password}).status_code

    user, _ = (User.objects.create_user(name, password="right horse") for name in ("one", "two"))
    assert [sign_in(name, "wrong") for name in ("one", "One", "ONE", "one", "one")][-1] == 429
    assert (sign_in("One", "right horse"), sign_in("two", "right horse")) == (429, 302)
    Client().post(credentials.sign_in_link(user))
    assert sign_in("one", "right horse") == 302


def test_a_token_is_shown_once_and_can_be_revoked(study, signed_in):
    secret = signed_in.post("/account/tokens/").context["secret"]
    client = Client(headers={"Authorization": f"Bearer {secret}"})
    assert client.get(DOV).status_code == 200
    assert secret not in signed_in.get("/account/").text
    asked = signed_in.post(f"/account/tokens/{Credential.objects.get().pk}/revoke/")
    assert client.get(DOV).status_code == 200
    agree(signed_in, asked)
    assert client.get(DOV).status_code == 401


def test_an_administrator_makes_shares_with_and_disables_an_account(study, signed_in):
    researcher = Client()
    researcher.post(signed_in.post("/accounts/", {"username": "Second"}).context["secret"])
    assert researcher.get(DOV).status_code == 404
    assert "/studies/class/" not in researcher.get("/").text
    signed_in.post("/studies/class/share/", {"username": "second"})
    assert researcher.get(DOV).status_code == 200
    path = f"/accounts/{User.objects.get(username='second').pk}/"
    disabled = signed_in.post(path, {"change": "disable"}, follow=True)
    assert researcher.get(DOV).status_code == 401
    undo(signed_in, disabled)
    assert researcher.get(DOV).status_code == 200


def test_the_last_administrator_cannot_lock_everyone_out(signed_in):
    admin = User.objects.get()
    for change in ("demote", "disable"):
        signed_in.post(f"/accounts/{admin.pk}/", {"change": change})
    assert User.objects.filter(is_superuser=True, is_active=True).exists()
