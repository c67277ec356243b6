"""Follow the tutorials in Chromium, on a site of its own, and save their pictures."""

import gettext
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent
from typing import Any, Literal

import numpy as np
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from benchmarks.site import Site, Student
from summarizer import Text, read_corpus

DOCS = Path(__file__).resolve().parent
PACKAGE = DOCS.parent / "annotator"
HOST = "classroom.test"  # stands in for the machine's address; the browser maps it to loopback
CLASSMATES = 23
LAPTOP = {"viewport": {"width": 1120, "height": 630}, "device_scale_factor": 1.25}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


@dataclass
class Reader:
    """Someone who follows a tutorial, and knows each control by its English label."""

    browser: Browser
    page: Page
    language: str
    folder: Path

    @property
    def suffix(self) -> str:
        return "" if self.language == "en" else f".{self.language}"

    def label(self, english: str) -> str:
        catalogue = gettext.translation(
            "django", PACKAGE / "locale", [self.language], fallback=True
        )
        return catalogue.gettext(english) % {"name": "admin"}

    def control(self, role: Literal["button", "checkbox", "link"], english: str) -> Locator:
        # A button of the projector's has its key before its label.
        name = re.compile(rf"^(\S )?{re.escape(self.label(english))}$")
        return self.page.get_by_role(role, name=name).first

    def press(self, english: str) -> None:
        self.control("button", english).click()

    def follow(self, english: str) -> None:
        self.control("link", english).click()

    def fill(self, english: str, value: str) -> None:
        self.page.get_by_label(self.label(english), exact=True).fill(value)

    def photograph(self, name: str, part: Locator | None = None) -> None:
        """Save the window, or only one part of the page."""
        self.page.mouse.move(0, 0)
        path = self.folder / f"{name}{self.suffix}.png"
        (part or self.page).screenshot(path=path, animations="disabled")


@contextmanager
def open_reader(
    browser: Browser, url: str, language: str, folder: Path, device: dict[str, Any]
) -> Iterator[Reader]:
    with browser.new_context(locale=language, **device) as context:
        page = context.new_page()
        page.goto(url)
        yield Reader(browser, page, language, folder)


@contextmanager
def signed_in(browser: Browser, site: Site, language: str, folder: Path) -> Iterator[Reader]:
    with open_reader(browser, site.run("signin").strip(), language, folder, LAPTOP) as reader:
        reader.press("Sign in as %(name)s")
        yield reader


def first_lesson(teacher: Reader, site: Site) -> None:
    page, language = teacher.page, teacher.language
    tutorial = (DOCS / f"tutorials/first-lesson{teacher.suffix}.md").read_text(encoding="utf-8")
    study, title = re.findall(r"(?:type|」に) `(.*?)`", tutorial)
    demo = read_corpus(PACKAGE / f"texts/demo/{language}.jsonl")
    text = next(text for text in demo if text.title == title)

    teacher.fill("Name a new study", study)
    teacher.press("Create")
    teacher.fill("Or paste a text", dedent(re.findall(r"```text\n(.*?)```", tutorial, re.S)[0]))
    teacher.fill("Its title", title)
    teacher.press("Add texts")
    teacher.press("Start lesson")
    link = str(page.locator("#side img").get_attribute("alt"))
    vote_as_classmates(site, link.rpartition("/")[2], text)

    with open_reader(teacher.browser, link, language, teacher.folder, PHONE) as student:
        sentences = student.page.get_by_role("checkbox")
        expect(sentences).to_have_count(len(text))
        for position in (0, 4):
            sentences.nth(position).tap()
        student.page.evaluate("scrollTo(0, 0)")
        student.photograph("voting-phone")
        expect(page.locator("#side progress")).to_have_attribute("max", str(CLASSMATES + 1))
        page.wait_for_timeout(400)  # Playwright cannot skip the transition of a progress bar
        teacher.photograph("lesson-voting")
        student.press("Send")
        expect(page.locator("#voted strong")).to_have_text(str(CLASSMATES + 1))
        teacher.press("Reveal")
        expect(student.page.locator("#revealed u")).to_have_count(2)
    expect(page.locator("#map")).to_be_visible()
    for _ in range(3):
        if page.locator("#text").evaluate("text => text.scrollHeight > text.clientHeight"):
            page.keyboard.press("-")
    teacher.photograph("lesson-reveal")
    teacher.press("Step through")
    expect(page.locator("#text .current")).to_be_visible()


def vote_as_classmates(site: Site, code: str, text: Text) -> None:
    """Cast simulated ballots, which favour the demo's model-labelled highlights."""
    rng, appeal = np.random.default_rng(0), np.ones(len(text))
    appeal[text.extra["highlights"][:3]] = 16, 9, 6
    for _ in range(CLASSMATES):
        student = Student(site, code)
        picks = rng.choice(len(text), student.text["min_picks"], False, appeal / appeal.sum())
        with closing(student.client) as client:
            ballot = {"positions": sorted(picks.tolist())}
            client.request("PUT", f"/api/ballots/{student.text['id']}", ballot)


def paper(researcher: Reader, site: Site) -> None:
    page = researcher.page
    site.await_rankings("demo-en")
    researcher.follow("demo-en")
    researcher.follow("Distribution")
    expect(page.locator("#genres .js-plotly-plot")).to_have_count(3)
    researcher.photograph("dov", page.locator("#genres"))
    researcher.control("checkbox", "Overlay the genres").check()
    page.wait_for_selector("#overlay svg")
    with page.expect_download():
        researcher.press("SVG")

    researcher.follow("Experiments")
    for box in page.get_by_role("group", name="Methods").get_by_role("checkbox").all():
        box.set_checked(box.input_value() in ("lexrank", "mc", "crowd"))
    researcher.press("Run the experiment")
    researcher.photograph("experiment", page.get_by_role("region", name="all genres").first)
    with page.expect_download():
        researcher.follow("LaTeX")


def main() -> None:
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")),
            args=[f"--host-resolver-rules=MAP {HOST} 127.0.0.1"],
        )
        site = Site(Path(folder))
        site.environment["SUMVOTE_PUBLIC_URL"] = f"http://{HOST}:{site.port}"
        with site.serving("--demo", "--processes", "1"):
            for tutorial, language in ((first_lesson, "en"), (first_lesson, "ja"), (paper, "en")):
                with signed_in(browser, site, language, DOCS / "images") as reader:
                    tutorial(reader, site)


if __name__ == "__main__":
    main()
