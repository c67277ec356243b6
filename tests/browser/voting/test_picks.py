"""Picks are kept while the server would take them, and the server says which text is shown."""

from functools import partial

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from annotator.models import Lease
from annotator.studies.changes import change_settings
from annotator.texts import sentence_edits
from annotator.texts.editing import edit, retire
from tests.annotator.helpers import Student, let_leases_run_out
from tests.browser.steps import double_tap, expect_screen, pick, return_to_tab, vote
from tests.samples import make_text

pytestmark = pytest.mark.sqlite

GONE = "The text that you had begun no longer needs your ballot."
EDITED = "Your teacher has corrected this text. Please pick again."


def test_picks_survive_a_reload_and_a_ballot_a_lost_connection(make_class, open_page, stored):
    study = make_class()
    page = open_page(study.link, locale="ja")
    pick(page, 1)
    page.reload()
    expect_screen(page, "One", picks=1)
    page.context.set_offline(True)
    return_to_tab(page)
    expect(page.locator("#message")).to_contain_text("接続")
    vote(page, 5, answer="まだ保存されていません")
    assert stored() == []
    page.context.set_offline(False)
    expect(page.locator("#message")).to_contain_text("保存しました")

    page.route("**/api/ballots/*", lambda route: route.fetch() and route.abort())
    vote(page, 3, 4, answer="まだ保存されていません")
    page.unroute_all(behavior="ignoreErrors")
    context = page.context
    page.close()
    page = context.new_page()
    page.goto(study.link)
    expect_screen(page, "Three")
    assert stored() == [[1, 5], [3, 4]]


def test_a_correction_and_the_next_texts_picks_are_kept_apart(make_class, open_page, stored):
    page = open_page(make_class().link, phone=True)
    vote(page, 0, 1)
    page.click("#correct")
    expect_screen(page, "One", picks=2)
    pick(page, 0, 1)
    page.reload()
    expect_screen(page, "Two")
    pick(page, 2, 3)
    page.reload()
    expect_screen(page, "Two", picks=2)

    page.click("#correct")
    expect_screen(page, "One", picks=2)
    pick(page, 1)
    page.reload()
    expect_screen(page, "One", picks=1)
    pick(page, 6)
    double_tap(page, "#send", "Two", "#send")
    expect(page.locator("#send")).to_be_enabled()
    expect_screen(page, "Two", picks=2)
    assert stored() == [[0, 6]]


def test_tabs_and_devices_follow_what_the_server_holds(make_class, open_page, stored):
    study = make_class(texts_per_student=2)
    phone = open_page(study.link, phone=True)
    pick(phone, 4)
    laptop = open_page(phone.input_value("#personal"))
    expect_screen(laptop, "One")
    assert "#" not in laptop.url
    tab = laptop.context.new_page()
    tab.goto(study.link)
    expect_screen(tab, "One")
    vote(laptop, 0, 1)
    expect_screen(tab, "Two")
    vote(phone, 5, answer="already sent")

    pick(phone, 7)
    vote(laptop, 2, 3)
    phone.reload()
    expect_screen(phone, "Thank you", message=GONE)
    phone.reload()
    expect_screen(phone, "Thank you", message="")
    expect(phone.locator(".ballot-bar")).to_be_hidden()
    assert stored() == [[0, 1], [2, 3]]
    assert not Lease.objects.exists()


def test_picks_outlast_their_lease_but_not_their_texts_retirement(make_class, open_page, stored):
    study = make_class(ballots_per_text=1, texts_per_student=2)
    page = open_page(study.link)
    pick(page, 4, 5)
    let_leases_run_out()
    Student(study).vote()
    let_leases_run_out()
    page.reload()
    expect_screen(page, "One", picks=2)
    assert Lease.objects.get(held_until__gt=timezone.now()).text.title == "One"
    vote(page)
    assert stored() == [[0, 1], [4, 5]]

    pick(page, 1)
    retire(study.texts.get(title="Two"), retired=True)
    page.reload()
    expect_screen(page, "Three", message=GONE)
    expect(page.locator("#turn")).to_have_text("Text 2 of 2")


def test_the_holder_of_an_edited_text_gets_the_new_version(make_class, open_page, stored):
    study = make_class([make_text(16, title="Only")])
    page = open_page(study.link)
    steps = [page.reload, partial(return_to_tab, page), partial(page.click, "#send")]
    for merges, step in enumerate(steps, 1):
        pick(page, 2, 3)
        assert edit(study.texts.all(), partial(sentence_edits.merge, position=0))
        step()
        expect(page.get_by_role("checkbox")).to_have_count(16 - merges)
        expect_screen(page, "Only")
        expect(page.locator("#message")).to_contain_text(EDITED)
    assert stored() == []
    vote(page, 4, 5)
    assert stored() == [[4, 5]]


def test_a_refused_ballot_keeps_its_picks_and_its_message_goes(make_class, open_page, stored):
    study = make_class()
    page = open_page(study.link)
    pick(page, 0, 1)
    change_settings(study, quota_kind="count", quota_count=3)
    vote(page, answer="must be 3, not 2")
    expect(page.locator("#counter")).to_have_text("2 of 3 picked")
    pick(page, 2)
    expect_screen(page, "One", picks=3, message="")

    change_settings(study, state="closed")
    vote(page, answer="Your ballot was not saved. This study has closed.")
    change_settings(study, state="open")
    return_to_tab(page)
    expect_screen(page, "One", picks=3, message="")
    vote(page)
    assert stored() == [[0, 1, 2]]


def test_a_report_sends_no_ballot_and_its_reason_stays_with_its_text(make_class, open_page, stored):
    study = make_class()
    page = open_page(study.link)
    pick(page, 0, 1)
    page.click("#report summary")
    page.fill("#reason", "Never sent")
    page.keyboard.press("Control+Enter")
    assert (page.get_attribute("#send", "aria-disabled"), stored()) == ("false", [])
    vote(page)
    page.click("#report summary")
    expect(page.locator("#reason")).to_have_value("")
    page.fill("#reason", "Cut off")
    page.get_by_role("button", name="Report and skip").click()
    expect_screen(page, "Three", message="Thank you. Your teacher will see the report.")
    assert study.texts.get(title="Two").flags.get().reason == "Cut off"
