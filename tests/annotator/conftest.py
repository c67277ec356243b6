import pytest
from django.test import Client

from annotator.accounts import credentials
from annotator.exchange.importing import import_texts
from annotator.models import Credential
from tests.samples import make_text


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def make_study():
    def make(texts=None, name="class", **settings):
        texts = texts or [make_text(12, seed=n) for n in range(3)]
        return import_texts(name=name, texts=texts, settings=settings).study

    return make


@pytest.fixture
def study(make_study):
    """Three texts of 12 sentences, so a ballot picks two."""
    return make_study()


@pytest.fixture
def staff():
    """A client with the administrator's API token."""
    token = credentials.issue(credentials.administrator(), Credential.Kind.API)
    return Client(headers={"Authorization": f"Bearer {token}"})


@pytest.fixture
def signed_in():
    client = Client()
    client.force_login(credentials.administrator())
    return client
