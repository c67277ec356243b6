from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from annotator.accounts import credentials
from annotator.models import Credential
from tests.annotator.students import Student

DOV = "/api/studies/class/dov"


@pytest.fixture
def token():
    return credentials.issue(credentials.administrator(), Credential.Kind.SIGN_IN)


def test_a_sign_in_link_works_once(study, token):
    first, second = Client(), Client()
    assert first.get(f"/signin/{token}").url == "/"
    assert second.get(f"/signin/{token}").status_code == 403
    assert [client.get(DOV).status_code for client in (first, second)] == [200, 401]


def test_a_sign_in_link_expires(client, token):
    Credential.objects.update(created=timezone.now() - timedelta(hours=25))
    assert client.get(f"/signin/{token}").status_code == 403


def test_a_sign_in_token_is_no_api_token_and_is_not_stored(study, client, token):
    assert client.get(DOV, headers={"Authorization": f"Bearer {token}"}).status_code == 401
    assert token not in str(list(Credential.objects.values()))


def test_the_administrator_has_no_password():
    assert not credentials.administrator().has_usable_password()


def test_a_bad_token_never_falls_back_to_the_cookie(study, signed_in):
    assert signed_in.get(DOV).status_code == 200
    assert signed_in.get(DOV, headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_students_and_strangers_see_no_results(study):
    text = study.texts.first().pk
    for client in (Client(), Student(study).client):
        for path in ("dov", "texts", f"texts/{text}/ranking"):
            assert client.get(f"/api/studies/class/{path}").status_code == 401
        for path in ("", f"texts/{text}/"):
            assert client.get(f"/studies/class/{path}").url.startswith("/signin/")
