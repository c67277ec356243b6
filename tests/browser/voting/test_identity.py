"""Who is voting on a device: joining, coming back, and handing it to someone else."""

import pytest
from playwright.sync_api import expect

from annotator.students.withdrawal import withdraw
from annotator.studies.changes import change_settings, replace_code
from tests.annotator.helpers import Student
from tests.annotator.rosters import add_to_roster
from tests.browser.steps import (
    assert_accessible,
    expect_screen,
    give_number,
    pick,
    return_to_tab,
    vote,
)

pytestmark = pytest.mark.sqlite

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError"); } })"""


def test_the_cookie_keeps_a_student_in_each_study_without_local_storage(make_class, open_page):
    studies = [make_class(), make_class(name="other")]
    page = open_page(studies[0].link)
    vote(page, 0, 1)
    page.goto(f"{studies[1].link}/")
    expect_screen(page, "One")
    page.evaluate("localStorage.clear()")
    page.goto(studies[0].link)
    expect_screen(page, "Two")

    page.add_init_script(BLOCK_STORAGE)
    page.goto(studies[1].link)
    pick(page, 3)
    page.reload()
    expect_screen(page, "One", picks=1)
    assert [study.annotators.count() for study in studies] == [1, 1]


def test_a_replaced_link_lets_in_only_those_who_joined_and_are_not_erased(make_class, open_page):
    study = make_class()
    page = open_page(study.link)
    pick(page, 3)
    replace_code(study)
    page.goto(study.link)
    expect_screen(page, "One", picks=1)
    expect(open_page(study.link).get_by_text("link has been replaced")).to_be_visible()

    study.refresh_from_db()
    page.goto(f"{study.link.rpartition('/')[0]}/{study.join_code}")
    expect_screen(page, "One", picks=1)
    withdraw(study.annotators.all())
    return_to_tab(page)
    expect(page.get_by_text("no longer known")).to_be_visible()
    assert not study.annotators.exists()


def test_listed_students_take_turns_on_a_shared_computer(make_class, open_page):
    study = make_class()
    add_to_roster(study, "1001\n1002")
    page = open_page(study.link)
    give_number(page, "9")
    expect(page.get_by_role("alert")).to_contain_text("not on the class list")
    page.fill("#number", "1002")
    expect(page.locator("#number-error")).to_be_empty()
    page.keyboard.press("Enter")
    assert_accessible(page, "Is this your student number?")
    page.get_by_role("button", name="No, change it").click()
    assert not study.annotators.exclude(token_digest=None).exists()
    give_number(page, "1001")
    vote(page, 0, 1)
    pick(page, 5)

    page.goto(study.link)
    expect(page.locator("#student")).to_have_text("1001")
    expect(page.locator("#who")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Not you?").click()
    page.get_by_role("button", name="Go on as this student").click()
    expect_screen(page, "Two", picks=1)
    page.get_by_role("button", name="Not you?").click()
    page.click("#forget")
    give_number(page, "1002")
    expect_screen(page, "Two")

    change_settings(study, accepts_joins=False)
    page.get_by_role("button", name="Not you?").click()
    page.click("#forget")
    assert_accessible(page, "not taking new students")
    page.reload()
    expect(page.get_by_text("no longer known")).to_be_visible()
    page.goto(study.link)
    page.get_by_role("button", name="Joined before?").click()
    give_number(page, "1001")
    expect(page.locator("#correct")).to_be_visible()


def test_a_student_without_a_number_copies_their_link_before_they_go(make_class, open_page):
    page = open_page(make_class().link, permissions=["clipboard-read"])
    vote(page, 0, 1)
    page.get_by_role("button", name="Not you?").click()
    assert_accessible(page, "Forget this student")
    page.get_by_role("button", name="Copy").click()
    personal = page.evaluate("navigator.clipboard.readText()")
    page.click("#forget")
    expect(page.locator("#join")).to_be_visible()
    page.goto(personal)
    expect_screen(page, "Two")


def test_another_personal_link_asks_first_and_loses_no_ballot(make_class, open_page, stored):
    study = make_class()
    page = open_page(study.link)
    expect_screen(page, "One")
    home, other = page.url, Student(study)
    for token in ("0" * 40, Student(make_class(name="other")).token):
        page.goto(f"{home}#{token}")
        page.wait_for_url(home)
        expect_screen(page, "One", message="That personal link no longer works.")

    page.route("**/api/ballots/*", lambda route: route.abort())
    vote(page, 3, 4, answer="Not saved yet")
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    page.goto(f"{home}#{other.token}")
    assert_accessible(page, "belongs to another student")
    assert stored() == [[3, 4]]
    page.click("#switch")
    expect(page.locator("#student")).to_have_text(other.answer["student"])
    assert not other.annotator.ballots.exists()


def test_a_class_list_added_later_asks_for_a_number_and_keeps_the_work(make_class, open_page):
    study = make_class()
    page = open_page(study.link, phone=True)
    vote(page, 0, 1)
    add_to_roster(study, "1001")
    vote(page, 2, 3, answer="Enter your student number.")
    expect(page.get_by_text("has added a class list")).to_be_visible()
    assert_accessible(page, "Join a study")
    give_number(page, "1001")
    expect_screen(page, "Two", picks=2, message="")
    vote(page)
    assert study.annotators.get(number="1001").ballots.count() == 2
