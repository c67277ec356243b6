"""The site runs in a thread here, so a test can act as the teacher by calling a function."""

import pytest
from django.test.testcases import LiveServerThread

from annotator.models import Ballot
from annotator.texts.importing import import_texts, study_to_fill
from annotator.voting.ballots import picks_of
from tests.samples import make_text


@pytest.fixture(scope="module")
def address(django_db_setup):
    server = LiveServerThread("127.0.0.1", static_handler=lambda site: site)
    server.daemon = True
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright runs a loop in this thread
        server.start()
        server.is_ready.wait()
        yield f"http://127.0.0.1:{server.port}"
        server.terminate()


@pytest.fixture
def make_class(address, browser, transactional_db):
    """Open a study, by default of the texts "One", "Two" and "Three". It has the class's `link`."""

    def make(texts=None, name="class", **settings):
        titles = enumerate(["One", "Two", "Three"])
        texts = texts or [make_text(12, seed=n, title=title) for n, title in titles]
        with study_to_fill(name) as study:
            import_texts(study, texts, settings=settings)
        study.link = f"{address}/join/{study.join_code}"
        return study

    return make


@pytest.fixture
def stored():
    """Return the picks of every ballot, in the order they came."""
    return lambda: [picks_of(ballot) for ballot in Ballot.objects.order_by("pk")]
