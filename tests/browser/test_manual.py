"""The tutorial's steps, as the script that takes its pictures does them, and the manual's pages."""

import pytest
from playwright.sync_api import expect

from docs.screenshots import first_lesson, signed_in
from tests.browser.steps import assert_accessible

pytestmark = pytest.mark.sqlite


def test_the_first_lesson_can_be_followed_and_photographed(browser, researcher, tmp_path):
    with signed_in(browser, researcher.site, "en", tmp_path) as teacher:
        first_lesson(teacher, researcher.site)
    pictures = {path.stem for path in tmp_path.glob("*.png")}
    assert pictures == {"lesson-voting", "voting-phone", "lesson-reveal"}


def test_help_opens_its_section_of_a_guide_on_a_phone(new_study):
    page = new_study().open("projector/", phone=True)
    page.get_by_role("link", name="Help").tap()
    expect(page.locator("h2:target")).to_be_in_viewport()
    page.goto(page.url.partition("guides/")[0] + "reference/formats.md")  # has wide tables
    assert_accessible(page, "")
