"""Experiments and summaries, which a researcher asks the workers for."""

import csv
import re
from dataclasses import replace
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.figures import downloaded, plotted
from tests.browser.steps import TEXTS, assert_accessible, vote
from tests.samples import make_text, voted_texts

pytestmark = pytest.mark.sqlite


def run(page):
    page.get_by_role("button", name="Run the experiment").click()


def test_an_experiment_runs_what_it_can_once_and_speaks_the_readers_language(new_study, open_page):
    study = new_study([TEXTS[1]])
    page = study.open("experiments/")
    with page.expect_request(lambda request: request.method == "POST") as sent:
        run(page)
    again = page.request.post(sent.value.url, data=sent.value.post_data, headers=sent.value.headers)
    expect(page.locator("#experiment")).to_contain_text(
        "Not run, since it has a single fold: kupiec"
    )
    assert again.url == page.url
    expect(page.locator("h2.title")).to_have_text(re.compile(r"\d\d:\d\d UTC"))
    expect(page.locator(".facts")).to_contain_text("1,000")
    assert "{" not in page.locator("main").inner_text()

    vote(open_page(study.link), 0, 1)
    expect(page.locator("#notices")).to_contain_text("have changed")
    page.get_by_text("Every measure").click()
    links = page.locator("#experiment details .downloads a")
    rows = list(csv.DictReader(downloaded(page, links.nth(2)).content.decode().splitlines()))
    assert all(abs(float(row["value"])) <= 1 and "have changed" in row["notes"] for row in rows)
    latex = downloaded(page, links.nth(3)).content.decode()
    assert all(said in latex for said in ("have changed", "Not run", "Holm", "Seed: 0"))
    assert_accessible(page, study.name)
    page.get_by_role("button", name="日本語").click()
    expect(page.locator("#experiment")).to_contain_text("分割が1つしかないため")


def test_abstracts_alone_are_enough_with_the_methods_as_ticked(new_study):
    study = new_study([replace(t, ballots={}, abstract=t.sentences[0]) for t in TEXTS])
    run(page := study.open("experiments/"))
    expect(page.locator("#experiment")).to_contain_text("Not run, since it has no ballots: bse")
    first = page.locator("#experiment table").first.locator("td:first-child")
    expect(first).to_have_text(["lead", "luhn", "lexrank", "textrank", "pretrained", "kupiec"])


def test_a_systems_file_is_asked_about_added_and_compared(new_study):
    study = new_study(TEXTS)
    page = study.open("experiments/", phone=True)
    page.get_by_role("link", name="Outside systems").click()
    picks = "\n".join(["id,position", *(f"{text.id},2" for text in TEXTS)]).encode()

    def add():
        page.get_by_label("Its file").set_input_files(
            {"name": "a.csv", "mimeType": "", "buffer": picks}
        )
        page.get_by_role("button", name="Add the system").click()

    page.get_by_label("The system's name").fill("mine")
    add()
    expect(page.locator("#task")).to_contain_text("number 0 or 1?")
    page.get_by_label("first sentence").select_option("0")
    add()
    expect(page.locator("#systems")).to_contain_text(f"{len(TEXTS)} / {len(TEXTS)}")
    assert_accessible(page, study.name)
    page.get_by_role("link", name="Compare them").click()
    for method in ("kupiec", "bse", "bagged", "bic", "mc", "crowd"):
        page.get_by_label(method, exact=True).uncheck()
    page.get_by_label("Test each row against").select_option("mine")
    run(page)
    expect(page.locator("#experiment table").first).to_contain_text("vs mine")
    assert plotted(page, "curve-1-n2")["name"] == "relative utility"
    expect(page.locator("#curve-1-n2 .ytick").first).to_have_text("lead - mine")


@pytest.mark.slow
def test_an_experiment_is_estimated_followed_cancelled_and_changed(new_study):
    study = new_study(voted_texts(34, voters=2))
    page = study.open("experiments/", phone=True)
    page.get_by_text("More options").click()
    page.get_by_label("Draws").fill("100000")
    page.get_by_label("Folds").fill("")
    page.get_by_label("Add learning curves").check()
    expect(page.locator("#estimate")).to_contain_text(re.compile("minutes|hour"))
    page.reload()
    expect(page.get_by_label("Draws")).to_have_value("100000")
    run(page)
    expect(page.locator("#task")).to_contain_text("Running")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#task")).to_contain_text("Cancelled")

    page.get_by_role("link", name="Run it again").click()
    expect(page.get_by_label("Draws")).to_have_value("100000")
    assert_accessible(page, study.name)
    for method in ("kupiec", "bagged", "bic", "mc", "crowd"):
        page.get_by_label(method, exact=True).uncheck()
    page.get_by_label("λ values").fill("")
    page.get_by_label("Folds").fill("4")
    run(page)
    plotted(page, "curve-1-n2")
    ticks = [tick.bounding_box() for tick in page.locator("#curve-1-n2 .xtick text").all()]
    assert len(ticks) > 3
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(ticks))


def test_a_pasted_text_is_not_dropped_for_a_file(new_study):
    study, pasted = new_study(), " ".join(make_text(5, seed=99).sentences)
    page = study.open("summaries/")
    page.fill("#text", pasted)
    page.select_option("#method", "lead")
    page.set_input_files("#file", {"name": "a.txt", "mimeType": "", "buffer": b"Another text."})
    page.get_by_role("button", name="Summarize").click()
    expect(page.get_by_role("alert")).to_contain_text("not both")
    expect(page.locator("#text")).to_have_value(pasted)
    assert_accessible(page, study.name)
    page.get_by_role("button", name="Summarize").click()
    expect(page.locator("#summary-text li")).to_have_text([pasted[: pasted.index(".") + 1]])
    assert_accessible(page, study.name)
