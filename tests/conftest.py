from pathlib import Path

import pytest
from hypothesis import settings

from benchmarks.site import Site
from summarizer import read_corpus

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--corpora", type=Path, default=Path("../shared/corpora"), metavar="FOLDER")
    parser.addoption("--fail-on-skip", action="store_true")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("fail_on_skip") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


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


@pytest.fixture
def site(tmp_path):
    """The real commands and servers, on a data folder of their own."""
    return Site(tmp_path)
