"""A teacher's slips cost no work. These tests share one site."""

import re
import secrets
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from benchmarks.site import Client, Student
from tests.browser.steps import assert_accessible
from tests.samples import make_text

pytestmark = pytest.mark.sqlite  # nothing here depends on the database

LINES = [["A headline"], ["By our staff"], ["One thing happened.", "Then another.", "It ended."]]


def texts(count=3):
    return [
        make_text(seed=n, title=f"Story {n}", paragraphs=[*LINES, [f"Number {n} is over."]])
        for n in range(count)
    ]


def press(page, name, within=None):
    """Press a button, and wait for the page that it leads to."""
    with page.expect_navigation():
        (within or page).get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).click()


def reported(page, message):
    expect(page.locator(".messages")).to_contain_text(message)


def join(study):
    student = Student(study.site, study.link.rpartition("/")[2])
    student.client.close()
    return student


def test_opening_from_the_settings_saves_what_was_typed(new_study):
    study = new_study(texts())
    page = study.open("settings/")
    press(page, "Back to draft")
    expect(page.get_by_label("Minutes that a text is kept")).to_have_value("30")
    page.get_by_label("Minutes that a text is kept").fill("5")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    reported(page, "The settings are saved.")
    expect(page.locator("#study-status")).to_contain_text("Draft")

    page.get_by_label("Consent text").fill("May we?")
    page.get_by_label("Closing time").fill("2020-01-10T09:00")
    press(page, "Open and show the QR code")
    expect(page.locator(".errorlist")).to_contain_text("This time has passed.")
    expect(page.locator("#study-status")).to_contain_text("Draft")

    with page.expect_event("dialog") as leaving:
        page.evaluate("setTimeout(() => document.querySelector('.tabs a').click())")
    leaving.value.dismiss()
    page.get_by_label("Closing time").fill("")
    press(page, "Open and show the QR code")
    expect(page.locator("#projector img")).to_be_visible()
    page.goto(f"{study.url}settings/")
    expect(page.get_by_label("Consent text")).to_have_value("May we?")
    expect(page.get_by_label("Minutes that a text is kept")).to_have_value("5")
    press(page, "Close voting")
    press(page, "Undo")
    expect(page.locator("#study-status .badge")).to_have_text("Open")


def test_opening_after_the_deadline_asks_first(new_study, researcher):
    study = new_study(texts())
    page = study.open("settings/", timezone_id="UTC")
    fields = page.evaluate("Object.fromEntries(new FormData(document.forms.settings))")
    for seconds in (1, 5, 30):  # on a slow machine the time may pass before it is saved
        soon = fields["closes_at"] = datetime.now(UTC) + timedelta(seconds=seconds)
        if "are saved" in researcher.submit(f"/studies/{study.name}/settings/", fields).text:
            break
    page.wait_for_timeout(1000 * max((soon - datetime.now(UTC)).total_seconds(), 0) + 100)
    page.goto(f"{study.url}texts/")
    press(page, "Open and show the QR code")
    follow(page, "Go back")
    expect(page.locator("#study-status")).to_contain_text("Closed")
    press(page, "Open and show the QR code")
    press(page, "Open with no closing time")
    reported(page, f"The closing time, {soon:%Y-%m-%d %H:%M} UTC, is removed.")


def test_a_held_text_is_mended_through_double_clicks_back_and_undo(new_study):
    study = new_study(texts())
    before, held = study.exported(), join(study).text["id"]
    page = study.open(f"texts/{held}/sentences/")
    sentences, first = page.locator(".sentence-list li"), page.locator("#s0")

    with page.expect_navigation():
        first.get_by_role("button", name="Merge with the next").dblclick()
    expect(sentences).to_have_count(5)
    expect(page.locator(".messages .notice")).to_have_count(1)
    press(page, "Undo")
    press(page, "Make it the title", first)
    reported(page, "The title is now “A headline”.")
    page.go_back()
    press(page, "Merge with the next", first)  # on a page that may be out of date
    expect(page).to_have_url(re.compile(f"/texts/{held}/sentences/"))
    while page.get_by_role("button", name="Undo the last edit").count():
        press(page, "Undo the last edit")
    assert study.exported() == before

    press(page, "Drop from every text…", page.locator("#s1"))
    assert_accessible(page, "Drop this line from 3 texts?")
    assert study.exported() == before
    press(page, "Drop it")
    assert "By our staff" not in str(study.exported())
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_in_viewport()
    assert_accessible(page, study.name)
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Drop this line")
    press(page, "Drop it")
    reported(page, "The text has changed")
    expect(sentences).to_have_count(5)


def test_texts_are_renamed_moved_retired_and_deleted(new_study):
    study = new_study(texts())
    student = join(study)
    with closing(student.client):
        student.client.request("PUT", f"/api/flags/{student.text['id']}", {"reason": "Garbled"})
    page = study.open("texts/", phone=True)

    page.get_by_label("Select all 3").check()
    page.keyboard.press("Enter")  # which presses no button
    press(page, "Rename…")
    page.get_by_label("Story 1").fill("<b>Second</b>")
    press(page, "Rename")
    reported(page, "Texts renamed: 1.")
    for title in ("<b>Second</b>", "Story 2"):
        page.get_by_label(title).check()
    press(page, "Move…")
    assert_accessible(page, "Move 2 texts")
    page.get_by_label("Genre").fill("essays")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert [(text["title"], text["genre"]) for text in study.exported()] == [
        ("Story 0", "general"),
        ("<b>Second</b>", "essays"),
        ("Story 2", "essays"),
    ]

    page.get_by_label("Story 0").check()
    press(page, "Retire")
    counted = re.compile(r"2 texts\s+· 1 retired")
    expect(page.get_by_role("heading", level=2).last).to_have_text(counted)
    assert_accessible(page, study.name)
    follow(page, "Story 0")
    expect(page.locator("#s5")).to_contain_text("Number 0 is over.")
    expect(page.get_by_text("Garbled")).to_be_visible()
    press(page, "Dismiss")
    expect(page.get_by_text("Garbled")).to_have_count(0)
    follow(page, "sumvote")
    expect(page.locator("li", has_text=study.name)).to_contain_text(counted)

    page.goto(f"{study.url}texts/?in=essays")
    page.get_by_label("Select all 2").check()
    press(page, "Delete…")
    follow(page, "Go back")
    page.get_by_label("Story 2").check()
    press(page, "Delete…")
    press(page, "Delete")
    assert [text["id"] for text in study.exported()] == ["t1"]


def test_students_are_erased_or_lose_a_number_only_after_a_question(new_study, researcher):
    study = new_study(texts())
    researcher.submit(f"/studies/{study.name}/students/roster/", {"roster": "1001\n1002"})
    api, code = f"{study.site.url}/api", study.link.rpartition("/")[2]
    joined = researcher.post(f"{api}/join", json={"code": code, "number": "1001"}).json()
    with closing(Client(study.site.port, joined["token"])) as client:
        client.request("PUT", f"/api/ballots/{joined['text']['id']}", {"positions": [0]})
    page = study.open("students/", phone=True)

    page.get_by_label("1001").check()
    page.keyboard.press("Enter")  # which presses no button
    press(page, "Exclude")
    reported(page, "People excluded: 1.")
    assert_accessible(page, study.name)
    press(page, "Undo")
    assert study.exported()[0]["ballots"]

    follow(page, "1001")
    assert_accessible(page, study.name)
    press(page, "Someone else took it…")
    expect(page.locator("main")).to_contain_text("The ballots sent under it (1) will be excluded")
    press(page, "Start the number afresh")
    credit = researcher.get(f"{study.url}students/credit.csv").text.splitlines()
    assert credit[1:] == ["1001,,0,,", "1002,,0,,"]

    page.locator("tr", has_text="Took this number").get_by_role("checkbox").check()
    press(page, "Erase…")
    expect(page.get_by_role("heading", level=1)).to_have_text("Erase 1 person?")
    press(page, "Erase")
    expect(page.locator("tbody tr")).to_have_count(2)


def test_a_colleague_chooses_a_password_and_is_given_the_study(new_study, open_page):
    study, name = new_study(texts()), f"colleague-{secrets.token_hex(3)}"
    page = study.open("settings/")
    page.goto(f"{study.site.url}/accounts/")
    page.get_by_label("Username").fill(name)
    press(page, "Create")
    colleague = open_page(page.inner_text("#secret"))
    press(colleague, f"Sign in as {name}")
    expect(colleague.get_by_role("heading", name="Choose a password")).to_be_visible()
    for field in colleague.locator("[type=password]").all():
        field.fill("a long phrase to remember")
    press(colleague, "Set the password")
    expect(colleague.get_by_role("heading", level=1)).to_have_text("Studies")

    page.goto(f"{study.url}settings/")
    page.get_by_label("A researcher's account name").fill(name)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    reported(page, f"The study is now shared with {name}.")
    page.get_by_label("A researcher's account name").fill(name)
    press(page, "Make owner…")
    colleague.goto(f"{study.url}settings/")
    expect(colleague.get_by_role("button", name="Delete…")).to_have_count(0)
    press(page, "Make owner")
    colleague.reload()
    press(colleague, "Delete…")
    colleague.get_by_label("Type its name").fill(study.name)
    press(colleague, "Delete")
    reported(colleague, "The study is deleted.")


def test_switching_language_keeps_the_pages_state(new_study):
    study = new_study(texts())
    page = study.open("texts/?search=Story")
    page.on("dialog", lambda dialog: dialog.dismiss())  # there is nothing to ask
    page.locator("summary", has_text="Add texts").click()
    page.fill("#text", "Half a text.")
    page.get_by_label("Story 1").check()
    page.evaluate("history.replaceState(null, '', location.search + '&show=used#text')")
    press(page, "日本語")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    expect(page).to_have_url(f"{study.url}texts/?search=Story&show=used#text")
    expect(page.locator("#text")).to_be_visible()
    expect(page.locator("#text")).to_have_value("Half a text.")
    expect(page.locator("tbody :checked")).to_have_attribute("aria-label", "Story 1")


@pytest.mark.slow
def test_the_other_staff_pages_are_accessible(new_study, open_page):
    study = new_study()
    page = study.open("settings/", phone=True)
    page.get_by_label("Consent text").fill("May we?")
    press(page, "Save")
    assert_accessible(page, study.name)
    for path in ("projector/", "students/voters/", "release/", "release/?field=title"):
        page.goto(study.url + path)
        assert_accessible(page, study.name)
    page.goto(f"{study.url}release/")
    with page.expect_download():
        press(page, "Download the release")
    assert_accessible(page, study.name)

    for path, heading in {"/": "Studies", "/accounts/": "Accounts", "/account/": "admin"}.items():
        page.goto(study.site.url + path)
        assert_accessible(page, heading)
    press(page, "Create")
    assert_accessible(page, "Your new API token")
    assert_accessible(open_page(f"{study.site.url}/signin/", phone=True), "Sign in")
