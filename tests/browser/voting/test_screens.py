"""The voting page's screens, by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

from annotator.accounts import credentials
from annotator.models import Ballot
from annotator.studies.changes import change_settings
from summarizer import Text
from tests.browser.steps import (
    answer_consent,
    assert_accessible,
    double_tap,
    expect_screen,
    pick,
    return_to_tab,
    vote,
)
from tests.samples import make_text

pytestmark = pytest.mark.sqlite


def test_a_student_can_vote_with_the_keyboard_alone(make_class, open_page, stored):
    texts = [make_text(12, title="Short"), make_text(200, seed=1, title="Long")]
    page = open_page(make_class(texts).link, reduced_motion="reduce")
    expect(page.locator("#title")).to_be_focused()
    for key in ["Tab", "Space", "ArrowDown", "ArrowDown", "Enter", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect_screen(page, "Long")
    assert stored() == [[0, 2]]

    page.evaluate("addEventListener('scrollend', () => (window.restsAt = scrollY))")
    page.keyboard.press("PageDown")
    page.wait_for_function("() => window.restsAt > innerHeight / 2")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".sentence:focus")).to_be_in_viewport()
    expect(page.get_by_role("checkbox").first).not_to_be_in_viewport()


def test_the_page_is_light_and_takes_its_direction_from_the_language(make_class, open_page):
    arabic = Text(id="a", language="ar", paragraphs=[["HTML لغة ترميز.", "وهذه ثانية."] * 40])
    page = open_page(make_class([arabic]).link, phone=True)
    expect(page.locator("#send")).to_be_in_viewport(ratio=1)
    expect(page.locator("#prose p")).to_have_css("direction", "rtl")
    loaded = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 10_000 < sum(loaded) < 60_000


def test_consent_takes_a_choice_and_a_tap_and_can_be_changed(make_class, open_page):
    study = make_class(consent_text="May we use\nyour picks?")
    page = open_page(study.link, phone=True)
    page.tap("#answer")
    page.get_by_label("I decline").tap()
    assert_accessible(page, "Your consent")
    assert study.annotators.get().consented is None
    double_tap(page, "#answer", "One", ".sentence")
    expect_screen(page, "One", message="You declined the consent text.")
    vote(page, 0, 1)
    pick(page, 4)

    for leave, state in [("#keep", "private"), ("#answer", "counted")]:
        page.get_by_role("button", name="change my answer").click()
        expect(page.get_by_label("I decline")).to_be_checked()
        page.get_by_label("I agree").check()
        page.click(leave)
        expect_screen(page, "Two", picks=1)
        assert Ballot.objects.get().state == state

    change_settings(study, state="closed")
    page.reload()
    page.get_by_role("button", name="change my answer").click()
    answer_consent(page, "I decline")
    expect_screen(page, "closed", message="You declined the consent text.")
    assert Ballot.objects.get().state == "private"


def test_each_screen_from_the_code_to_the_comparison_is_accessible(make_class, open_page, address):
    study = make_class([make_text(title="Only")], state="draft", ballots_per_text=1, reveal=True)
    first = open_page(address, phone=True)
    assert_accessible(first, "Join a study")
    first.fill("#code", study.join_code.lower())
    first.keyboard.press("Enter")
    assert_accessible(first, "not opened yet")
    change_settings(study, state="open")
    pick(first, 0, 1)
    assert_accessible(first, "Only")

    change_settings(study, accepts_joins=False)
    second = open_page(study.link, phone=True)
    expect_screen(second, "not taking new students")
    change_settings(study, accepts_joins=True)
    return_to_tab(second)
    assert_accessible(second, "wait")
    vote(first)
    assert_accessible(second, "Thank you")

    change_settings(study, state="closed")
    first.reload()
    expect(first.locator("#comparison u")).to_have_count(2)
    assert_accessible(first, "closed")


def test_the_preview_counts_its_texts_as_a_student_would(make_class, open_page, address, client):
    make_class(texts_per_student=2, consent_text="May we?")
    client.force_login(credentials.administrator())
    cookies = [{"name": n, "value": c.value, "url": address} for n, c in client.cookies.items()]
    page = open_page(f"{address}/studies/class/preview/", cookies=cookies)
    answer_consent(page, "I agree")
    for turn in (1, 2):
        expect(page.locator("#turn")).to_have_text(f"Text {turn} of 2")
        vote(page, 0, 1, answer="Nothing was stored")
    expect_screen(page, "Thank you")
