import pytest
from django.test import Client

from annotator.accounts import credentials
from annotator.models import Credential
from annotator.texts.importing import import_texts, study_to_fill
from tests.samples import make_text


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def make_study():
    def make(texts=None, name="class", same_id=None, **settings):
        texts = texts or [make_text(12, seed=n) for n in range(3)]
        with study_to_fill(name) as study:
            import_texts(study, texts, same_id=same_id, settings=settings)
        return study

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


@pytest.fixture
def save(signed_in):
    """Change some of the settings of the study "class", on its page."""

    def save(**changes):
        form = signed_in.get("/studies/class/settings/").context["form"]
        shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
        return signed_in.post("/studies/class/settings/", shown | changes)

    return save
