import json
import os
import secrets
from shutil import which
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.researcher import Researcher
from benchmarks.site import Site
from summarizer import write_corpus
from tests.browser.steps import TEXTS
from tests.settings import SERVICES

expect.set_options(timeout=30_000)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(which, names)), None)
    if path is None:
        pytest.skip("needs Chromium on PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        # A browser trusts 127.0.0.1 as it does HTTPS. Under this name it sees a classroom's HTTP.
        arguments = ["--disable-quic", "--host-resolver-rules=MAP classroom.test 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture
def open_page(browser):
    """Open a URL as a new person. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def open_page(url, *, phone=False, cookies=(), **options):
        contexts.append(browser.new_context(**(PHONE if phone else {}), **options))
        contexts[-1].add_cookies(cookies)
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Security Policy" in m.text and faults.append(m.text))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="package")  # its idle workers would slow the tests that follow
def researcher(tmp_path_factory):
    """The administrator of one site that tests share, since starting one takes seconds."""
    site = Site(tmp_path_factory.mktemp("shared"), SERVICES)
    with site.serving("--processes", "1"), Researcher(site) as researcher:
        yield researcher


@pytest.fixture
def new_study(browser, researcher, open_page, tmp_path):
    """Open a study on the shared site. `open(path)` gives one of its pages, signed in."""

    def new_study(texts=TEXTS):
        site, name = researcher.site, f"class-{secrets.token_hex(3)}"
        write_corpus(texts, tmp_path / "texts.jsonl")
        code = researcher.upload(name, tmp_path / "texts.jsonl")["join_code"]
        cookies = [{"name": n, "value": v, "url": site.url} for n, v in researcher.cookies.items()]
        url = f"{site.url}/studies/{name}/"
        return SimpleNamespace(
            name=name,
            site=site,
            url=url,
            link=f"{site.url}/join/{code}",
            open=lambda path="", **options: open_page(url + path, cookies=cookies, **options),
            exported=lambda: [
                json.loads(line)
                for line in researcher.get(f"{site.url}/api/studies/{name}/export").iter_lines()
            ],
        )

    return new_study
