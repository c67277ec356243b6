"""A teacher's week, from the class list to the credit sheet."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, give_number, pick
from tests.samples import make_text

TITLES = ("Bridge", "Ferry", "Market", "Orchard")
CLASS_LIST = """Student ID,Name,Class,E-mail
1001,One,Monday,one@example.org
1002,Two,Monday,two@example.org
2001,Three,Tuesday,three@example.org
2002,Four,Tuesday,four@example.org"""


def answer(phone, title, *positions):
    expect(phone.get_by_role("heading", level=1)).to_have_text(title)
    expect(phone.locator(".settling")).to_have_count(0)
    pick(phone, *positions)
    phone.click("#send")
    expect(phone.get_by_role("heading", level=1)).not_to_have_text(title)


def start_lesson(teacher, study, title, group):
    teacher.goto(f"{study.url}texts/")
    teacher.select_option("#lesson-group", label=group)
    teacher.get_by_role("row", name=title).get_by_role("button", name="Start lesson").click()
    expect(teacher.locator("#text h1")).to_have_text(title)


def prepare(teacher, study):
    """Paste the class list, and pick references for the first two texts."""
    teacher.fill("#roster", CLASS_LIST)
    teacher.get_by_role("button", name="Preview the class list").click()
    expect(teacher.locator("main")).to_contain_text("Monday (2) · Tuesday (2)")
    teacher.get_by_role("button", name="Add to the class list").click()
    teacher.goto(study.url)
    teacher.get_by_role("link", name="Bridge").click()
    teacher.get_by_role("link", name="Pick a reference").click()
    pick(teacher, 7, 2)
    teacher.fill("[name=note-7]", "The <b>decision</b>")
    assert_accessible(teacher, study.name)
    teacher.get_by_role("button", name="Save, then the next text").click()
    expect(teacher.locator("h2.title")).to_have_text("Ferry")
    pick(teacher, 0, 5)
    teacher.get_by_role("button", name="Save", exact=True).click()
    expect(teacher.locator(".messages")).to_contain_text("“Ferry” is saved")
    teacher.goto(f"{study.url}rounds/")
    teacher.get_by_role("table").get_by_role("button", name="Close voting").click()
    expect(teacher.locator(".messages")).to_contain_text("is closed")


def discuss(teacher):
    """Run Monday's reveal from the keyboard."""
    press, current = teacher.keyboard.press, teacher.locator("#text .current")
    press("Enter")
    expect(teacher.locator("#warning")).to_be_visible()
    press("Enter")
    expect(teacher.locator("#sentence-3 b")).to_have_text("100%")
    expect(teacher.get_by_text("decision")).to_have_count(0)
    assert_accessible(teacher, "Bridge")
    for key, number, said in [
        ("ArrowRight", "3", "2 of 2 picked it"),
        ("d", "1", "Most disputed 1/2"),
        ("PageDown", "3", "Reference 1/2"),
        (" ", "8", "The <b>decision</b>"),
        ("j", "9", "Not in the reference"),
    ]:
        press(key)
        expect(current).to_have_attribute("data-number", number)
        expect(current).to_be_in_viewport()
        expect(teacher.locator("#spot")).to_contain_text(said, use_inner_text=True)
    press("a")
    press("m")
    expect(current).to_have_count(0)
    expect(teacher.locator("#whole .of-model small")).to_have_count(2)


@pytest.mark.sqlite
def test_two_groups_go_through_a_lesson_and_homework_to_the_credit_sheet(
    new_study, open_page, researcher
):
    study = new_study([make_text(seed=n, title=title) for n, title in enumerate(TITLES)])
    teacher = study.open("students/", reduced_motion="reduce")
    prepare(teacher, study)
    teacher.goto(f"{study.url}groups/")
    monday, tuesday = teacher.locator(".cards code").all_text_contents()
    one, two, three = phones = [open_page(link, phone=True) for link in (monday, monday, tuesday)]
    for phone, number in zip(phones, ("1001", "1002", "2001"), strict=True):
        give_number(phone, number)
        expect(phone.locator("[data-screen=between]")).to_be_visible()

    start_lesson(teacher, study, "Bridge", "Monday")
    answer(one, "Bridge", 2, 7)
    expect(teacher.locator("#voted")).to_have_text("1 of 2 have voted")
    answer(two, "Bridge", 0, 2)
    discuss(teacher)
    expect(one.locator("#revealed .note")).to_contain_text("decision")
    expect(three.locator("[data-screen=between]")).to_be_visible()
    assert "decision" not in three.content()

    teacher.keyboard.press("f")
    teacher.wait_for_selector("main:fullscreen")
    for key in ("n", "ArrowDown", "ArrowDown", "Enter"):
        teacher.keyboard.press(key)
    expect(teacher.locator("main:fullscreen #text h1")).to_have_text("Orchard")
    answer(one, "Orchard", 3, 4)
    expect(teacher.locator("#voted")).to_have_text("1 of 2 have voted")
    teacher.click("#go")
    teacher.get_by_role("button", name="Keep waiting").click()
    teacher.keyboard.press("Enter")  # which only warns
    expect(teacher.locator("#warning")).to_be_visible()
    teacher.click("#go")
    teacher.get_by_role("button", name="Reveal now").click()
    expect(teacher.locator("main:fullscreen #whole")).to_contain_text("1 ballot")

    start_lesson(teacher, study, "Bridge", "Tuesday")
    answer(three, "Bridge", 10, 11)
    expect(teacher.locator("#voted")).to_have_text("1 of 1 have voted")
    teacher.get_by_role("button", name="Reveal").click()
    expect(teacher.locator("#text b")).to_have_text(["100%", "100%"])
    expect(teacher.locator("#sentence-3")).to_have_attribute("data-votes", "0")

    teacher.goto(f"{study.url}rounds/")
    teacher.get_by_role("link", name="Set homework").click()
    for title in ("Ferry", "Market"):
        teacher.get_by_label(title).check()
    teacher.get_by_role("button", name="Save").click()
    expect(teacher.locator(".messages")).to_contain_text("is saved")
    for phone, picks in [(two, (0, 5)), (three, (5, 6))]:
        expect(phone.locator("#revealed article")).to_be_visible()
        expect(phone.locator(".settling")).to_have_count(0)
        phone.click("#go-on")
        for _text in range(2):  # in either order
            heading = phone.get_by_role("heading", level=1)
            expect(heading).to_have_text(re.compile("Ferry|Market"))
            answer(phone, heading.inner_text(), *picks)

    content = researcher.get(f"{study.url}students/credit.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(content)))
    expected = {
        "student": ["1001", "1002", "2001", "2002"],
        "group": ["Monday", "Monday", "Tuesday", "Tuesday"],
        "ballots": ["2", "3", "3", "0"],
        "match": ["100.0", "75.0", "25.0", ""],
        "Bridge (Monday): ballots": ["1", "1", "", ""],
        "Bridge (Monday): match": ["100.0", "50.0", "", ""],
        "Bridge (Monday): random": ["16.7", "16.7", "", ""],
        "Bridge (Monday): opening": ["0.0", "0.0", "", ""],
        "Orchard (Monday): ballots": ["1", "0", "", ""],
        "Bridge (Tuesday): ballots": ["", "", "1", "0"],
        "Bridge (Tuesday): match": ["", "", "0.0", ""],
        "Homework 1: ballots": ["0", "2", "2", "0"],
        "Homework 1: match": ["", "100.0", "50.0", ""],
        "Homework 1: opening": ["", "50.0", "50.0", ""],
    }
    assert {name: [row[name] for row in rows] for name in expected} == expected
