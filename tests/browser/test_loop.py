"""A student's browser, a researcher's browser, and the real worker between them."""

import pytest
from playwright.sync_api import expect

from summarizer import dov
from tests.browser.steps import TEXTS

FIGURE = ".js-plotly-plot[id^=dov-]"


def test_a_ballot_changes_the_researchers_open_pages(new_study, open_page):
    opened = new_study()
    study = opened.open()
    study.wait_for_selector(f"{FIGURE} svg")
    text = study.context.new_page()
    text.goto(opened.site.url + study.locator("#texts a").nth(1).get_attribute("href"))
    expect(text.locator("#state")).to_contain_text("Rankings are current")
    plotted = f"document.querySelector('{FIGURE}').data.at(-1)"
    votes = dov(TEXTS)
    assert study.evaluate(f"{plotted}.customdata") == votes.tolist()
    ranking = text.locator("#ranking").inner_text()

    student = open_page(opened.link, phone=True)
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
    assert study.evaluate(f"{plotted}.y") == pytest.approx(votes / votes.sum(), abs=1e-6)
    expect(text.locator("#ranking")).not_to_have_text(ranking, use_inner_text=True)
    expect(text.locator("#state")).to_contain_text("Rankings are current")
    text.get_by_role("button", name="Nomoto's model").click()
    text.locator("#rate").fill("100")
    expect(text.locator(".summary-mc li")).to_have_text(TEXTS[1].sentences)
