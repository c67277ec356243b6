"""A student's browser, a researcher's browser, and the real worker between them."""

import json

import pytest
from playwright.sync_api import expect

from summarizer import dov, write_corpus
from tests.samples import make_text, voted_texts

TEXTS = [make_text(12, seed=90, title="Unvoted"), *voted_texts(6, voters=2)]


@pytest.fixture
def link(browser, site):
    write_corpus(TEXTS, site.folder / "texts.jsonl")
    code = site.add_study("class", site.folder / "texts.jsonl")
    with site.serving():
        yield f"{site.url}/join/{code}"


def ballots_on_first_text(site):
    first = site.run("export", "--study", "class").split("\n")[0]
    return list(json.loads(first)["ballots"].values())


def test_a_ballot_changes_the_researchers_open_pages(site, link, open_page):
    study = open_page(site.run("signin").strip())
    study.click("text=class")
    study.wait_for_selector("#dov-1 svg")
    text = study.context.new_page()
    text.goto(site.url + study.locator("#texts a").nth(1).get_attribute("href"))
    expect(text.locator("#state")).to_contain_text("Rankings are current")
    plotted = "document.getElementById('dov-1').data[0]"
    votes = dov(TEXTS)
    assert study.evaluate(f"{plotted}.customdata") == votes.tolist()
    ranking = text.locator("#ranking").inner_text()

    student = open_page(link, phone=True)
    student.evaluate("window.neverReloaded = true")
    student.get_by_role("checkbox").nth(8).tap()
    expect(student.locator("#counter")).to_have_text("1 of 2 picked")
    expect(student.locator("#send")).to_be_disabled()
    student.get_by_role("checkbox").nth(10).tap()
    student.tap("#send")
    expect(student.locator("#message")).to_contain_text("Saved")
    expect(student.locator("#title")).to_have_text("Untitled text")
    assert student.evaluate("window.neverReloaded")

    votes[[8, 10]] += 1
    expect(study.locator("#ballots")).to_have_text("13 of 49 ballots")
    assert study.evaluate(f"{plotted}.y") == pytest.approx(votes / votes.sum())
    expect(text.locator("#ranking")).not_to_have_text(ranking, use_inner_text=True)
    expect(text.locator("#state")).to_contain_text("Rankings are current")
    text.locator("#rate").fill("100")
    expect(text.locator("#summary-mc li")).to_have_text(TEXTS[1].sentences)


def test_a_student_can_vote_with_the_keyboard_alone(site, link, open_page):
    page = open_page(link)
    expect(page.locator("#title")).to_be_focused()
    for key in ["Tab", "Space", "ArrowDown", "ArrowDown", "Enter", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#message")).to_contain_text("Saved")
    assert ballots_on_first_text(site) == [[0, 2]]


def test_picks_survive_a_reload_and_a_ballot_survives_a_lost_connection(site, link, open_page):
    page = open_page(link, locale="ja")
    for position in (1, 5):
        page.get_by_role("checkbox").nth(position).click()
    page.reload()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)
    page.context.set_offline(True)
    page.click("#send")
    expect(page.locator("#message")).to_contain_text("まだ保存されていません")
    assert ballots_on_first_text(site) == []
    page.context.set_offline(False)
    expect(page.locator("#message")).to_contain_text("保存しました")
    assert ballots_on_first_text(site) == [[1, 5]]
