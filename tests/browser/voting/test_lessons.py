"""A lesson and its reveal on the phone, which follows them without being touched."""

import pytest
from playwright.sync_api import expect

from annotator.models import Reference, Round
from annotator.rounds import changes
from tests.browser.steps import assert_accessible, expect_screen, pick, vote

pytestmark = pytest.mark.sqlite


def test_a_busy_phone_follows_a_lesson_and_then_goes_on_with_its_picks(
    make_class, open_page, stored
):
    study = make_class()
    _one, _two, three = study.texts.order_by("number")
    Reference.objects.create(text=three, positions=[4, 9], notes={"9": "<b>The point</b>"})
    page = open_page(study.link, phone=True)
    vote(page, 0, 1)
    pick(page, 7)
    page.click("#correct")
    expect_screen(page, "One", picks=2)
    pick(page, 1)

    lesson = changes.start_lesson(study, three)
    expect_screen(page, "Three")
    pick(page, 4)
    page.reload()
    expect_screen(page, "Three", picks=1)
    vote(page, 5)
    expect_screen(page, "One", picks=1)

    changes.reveal(lesson)
    expect(page.locator("#revealed u")).to_have_count(2)
    expect(page.locator("#revealed .reference")).to_have_count(2)
    expect(page.locator("#revealed .note")).to_have_text("<b>The point</b>")
    expect(page.locator("#revealed .outcome")).to_contain_text("1 of 2")
    assert_accessible(page, "What the class picked")
    page.click("#go-on")
    expect_screen(page, "One", picks=1)
    vote(page, 2)
    expect_screen(page, "Two", picks=1)
    page.click("#look-back")
    expect(page.locator("#past u")).to_have_count(2)
    page.get_by_role("button", name="Go back").click()
    expect_screen(page, "Two", picks=1)
    assert stored() == [[0, 2], [4, 5]]


def test_a_waiting_phone_gets_its_groups_lessons_and_homework(make_class, open_page, address):
    study = make_class()
    one, two, three = study.texts.order_by("number")
    monday, tuesday = (study.groups.create(name=name) for name in ("Monday", "Tuesday"))
    changes.close(study.first_round)
    lesson = changes.start_lesson(study, one, [monday])
    page = open_page(study.link, phone=True)
    assert_accessible(page, "Wait for your teacher")
    page.goto(f"{address}/join/{monday.join_code}")
    expect_screen(page, "One")
    page.goto(f"{address}/join/{tuesday.join_code}")
    expect(page.locator("#message")).to_contain_text("another group")
    pick(page, 0)

    changes.reveal(lesson)
    expect(page.locator("#revealed")).to_contain_text("You sent no ballot")
    changes.start_lesson(study, two, [monday])
    expect_screen(page, "Two")
    vote(page, 0, 1)
    expect_screen(page, "Wait for your teacher")
    changes.start(changes.save(Round(study=study, kind="homework", name="Week 2"), [three]))
    expect(page.locator("#task")).to_contain_text("Week 2 Text 1 of 1")
