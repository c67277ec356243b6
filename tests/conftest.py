from pathlib import Path
from shutil import copytree

import pytest
from django.utils import translation
from hypothesis import settings

from benchmarks.site import Site
from summarizer import read_corpus
from tests.settings import SERVICES, WANTS_POSTGRESQL

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--corpora", type=Path, default=Path("../shared/corpora"), metavar="FOLDER")
    parser.addoption("--fail-on-skip", action="store_true")


def pytest_itemcollected(item):
    """Real servers, browsers and whole corpora are slow: `make test` runs only smoke tests."""
    uses_servers = item.nodeid.startswith(("tests/browser/", "tests/system/"))
    if (uses_servers or "corpora" in item.fixturenames) and not item.get_closest_marker("smoke"):
        item.add_marker(pytest.mark.slow)


def pytest_collection_modifyitems(config, items):
    """Leave out the tests that are marked for the other database's run."""
    other = "sqlite" if WANTS_POSTGRESQL else "postgresql"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]
    if WANTS_POSTGRESQL and not SERVICES:
        for item in items:
            item.add_marker(pytest.mark.skip("needs PostgreSQL's initdb and redis-server"))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("fail_on_skip") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _english():
    """A request leaves its language active in the test's thread."""
    translation.deactivate()


@pytest.fixture(scope="session")
def corpora(request):
    """The folder of public corpora, which are not part of this repository."""
    folder = request.config.getoption("corpora").resolve()
    if not folder.is_dir():
        pytest.skip(f"needs the public corpora in {folder}; name another folder with CORPORA=")
    return folder


@pytest.fixture(scope="session")
def corpus(corpora):
    return lambda name: read_corpus(corpora / f"{name}.jsonl")


@pytest.fixture(scope="session")
def migrated_site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("migrated"), SERVICES)
    site.run("shell", "--command", "from annotator.server.setup import *; prepare_site()")
    return site


@pytest.fixture
def site(tmp_path, migrated_site):
    """The real commands and servers, on a data folder and an empty database of their own.

    Both are copies, since migrating takes longer than most commands.
    """
    site = Site(tmp_path)
    copytree(migrated_site.folder / "data", site.folder / "data")
    if SERVICES:
        template = migrated_site.environment["DATABASE_URL"].rpartition("/")[2]
        site.environment["DATABASE_URL"] = SERVICES.postgres.new_database(template)
        site.environment["REDIS_URL"] = SERVICES.redis.new_database()
    return site


@pytest.fixture
def unused_site(tmp_path):
    """Like `site`, before its first command: it has no data folder and no tables."""
    return Site(tmp_path, SERVICES)


@pytest.fixture
def services():
    return SERVICES
