"""The voting page in WebKit, the engine of Safari. Playwright drives only its own build of it."""

import os
import signal
import subprocess
from contextlib import suppress
from shutil import which

import pytest
import requests

from benchmarks.services import free_port
from benchmarks.waiting import wait_for
from summarizer import write_corpus
from tests.browser.steps import TEXTS, ballots_on_first_text

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]


class WebKit(requests.Session):
    def __init__(self, port):
        super().__init__()
        self.url, self.trust_env = f"http://127.0.0.1:{port}/session", False
        wait_for(self._is_ready)
        self.url += "/" + self.command("", capabilities={})["sessionId"]

    def _is_ready(self):
        with suppress(requests.ConnectionError):
            return self.get(self.url.replace("session", "status")).ok

    def command(self, path, **body):
        response = self.post(self.url + path, json=body, timeout=120)
        assert response.ok, response.text
        return response.json()["value"]

    def run(self, script, *arguments):
        return self.command("/execute/sync", script=script, args=arguments)

    def click(self, selector):
        wait_for(lambda: not self.run("return document.body.matches('.settling')"))
        (element,) = self.command("/element", using="css selector", value=selector).values()
        self.command(f"/element/{element}/click")

    def expect(self, selector, words):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        wait_for(lambda: words in self.run(script, selector), pause=0.2)


@pytest.fixture
def webkit(tmp_path):
    if not all(map(which, ["WebKitWebDriver", "xvfb-run", "xauth"])):
        pytest.skip("needs WebKitWebDriver, xvfb-run and xauth (webkit2gtk-driver, xvfb, xauth)")
    port = free_port()
    driver = subprocess.Popen(
        ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"],
        env={"PATH": os.environ["PATH"], "HOME": str(tmp_path), "LANG": "C.UTF-8"},
        start_new_session=True,
    )
    try:
        with WebKit(port) as browser:
            yield browser
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()


def test_joining_voting_a_reload_and_a_lost_connection(site, webkit):
    write_corpus(TEXTS, site.folder / "texts.jsonl")
    link = f"{site.url}/join/{site.add_study('class', site.folder / 'texts.jsonl')}"
    options = ("--no-worker", "--processes", "1")
    with site.serving(*options):
        webkit.command("/url", url=link)
        webkit.expect("#title", "Unvoted")
        webkit.click("#prose p:nth-of-type(1) .sentence")
        webkit.command("/refresh")
        webkit.expect("#counter", "1 of 2 picked")
        webkit.click("#prose p:nth-of-type(2) .sentence")
    webkit.click("#send")
    webkit.expect("#message", "Not saved yet")
    with site.serving(*options):
        webkit.expect("#message", "Saved. Ballots so far: 1")
        student = webkit.run("return document.querySelector('#student').textContent")
        webkit.run("localStorage.clear()")  # as Safari does after a week
        webkit.command("/url", url=link)
        webkit.expect("#student", student)
        webkit.expect("#title", "Untitled text")
    assert ballots_on_first_text(site) == [[0, 4]]
