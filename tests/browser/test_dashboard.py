import csv
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.figures import plotted, saved
from tests.browser.steps import TEXTS, assert_accessible, vote
from tests.samples import make_text, voted_texts

COUNTS = Counter(p + 1 for text in TEXTS for ballot in text.ballots.values() for p in ballot)


@pytest.mark.sqlite
def test_the_distribution_can_be_explored_and_saved(new_study):
    page = new_study().open()
    page.locator("#dov-1 .point").nth(2).click(force=True)
    expect(page.locator("#sentences tbody tr")).to_have_count(6)
    assert sum(map(int, page.locator("#sentences td:last-child").all_inner_texts())) == COUNTS[3]
    expect(page.locator("#sentences")).to_contain_text(TEXTS[1].sentences[2])

    rows = list(
        csv.DictReader(saved(page, "dov-1", "CSV").content.decode("utf-8-sig").splitlines())
    )
    assert {float(r["x"]): float(r["votes"]) for r in rows if float(r["votes"])} == COUNTS
    assert all(float(r["low"]) <= float(r["value"]) <= float(r["high"]) for r in rows)
    assert b"Share of votes" in saved(page, "dov-1", "SVG").content
    assert saved(page, "dov-1", "PNG").content.startswith(b"\x89PNG")

    wide = sum(map(bool, plotted(page, "histogram")["y"]))
    page.locator("#lambda").fill("17")
    expect(page.locator("#lambda-value")).to_have_text("1000")
    assert sum(map(bool, plotted(page, "histogram")["y"])) < wide / 4
    page.get_by_label("View", exact=True).select_option("rate")
    expect(page.locator("#dov-1")).to_contain_text("Chance of a pick")
    assert plotted(page, "dov-1")["y"][2] == pytest.approx(COUNTS[3] / 12, abs=1e-6)


@pytest.mark.sqlite
def test_an_update_keeps_zoom_scroll_and_selection_and_a_hidden_tab_rests(new_study, open_page):
    study = new_study()
    page = study.open()
    page.set_viewport_size({"width": 900, "height": 500})
    page.locator("#dov-1").scroll_into_view_if_needed()
    box = page.locator("#dov-1 .nsewdrag").bounding_box()
    page.mouse.move(box["x"] + 50, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 300, box["y"] + 100, steps=5)
    page.mouse.up()
    page.evaluate("getSelection().selectAllChildren(document.querySelector('#texts a'))")
    view = (
        "[document.getElementById('dov-1').layout.xaxis.range, scrollY > 0, String(getSelection())]"
    )
    before = page.evaluate(view)
    assert (before[0][0] > 1, before[1:]) == (True, [True, "Unvoted"])
    vote(open_page(study.link), 0, 1)
    expect(page.locator("#ballots")).to_contain_text("13 of")
    assert page.evaluate(view) == before

    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    page.wait_for_timeout(300)
    asked = []
    page.on("request", asked.append)
    page.wait_for_timeout(2500)
    assert not asked


def test_an_experiment_and_a_summary_come_from_the_worker(new_study):
    page = new_study().open()
    page.get_by_role("link", name="Experiments").click()
    page.get_by_text("More options").click()
    page.get_by_label("Draws").fill("50")
    page.get_by_role("button", name="Run the experiment").click()
    assert plotted(page, "curve-1-n1")["name"] == "ceiling"
    expect(page.locator(".trees svg").first).to_be_visible()
    page.get_by_role("link", name="Summarize").click()
    sentences = make_text(5, seed=99).sentences
    page.set_input_files(
        "#file", {"name": "a.txt", "mimeType": "", "buffer": " ".join(sentences).encode("utf-16")}
    )
    page.get_by_label("Method").select_option("mc")
    page.get_by_role("button", name="Summarize").click()
    expect(page.locator("ol.summary li")).to_have_text([sentences[2]])


@pytest.mark.sqlite
def test_the_report_opens_offline_and_shows_markup_as_typed(new_study, open_page, tmp_path):
    genre, title = '<a href="x">&amp;</a>', "</script><b>bold</b>"
    texts = voted_texts(6, genre=genre, title=title)
    study = new_study(texts)
    page = study.open("experiments/?methods=bse&folds=2&seed=0")
    page.get_by_role("button", name="Run the experiment").click()
    plotted(page, "curve-1-n1")
    page.goto(study.url)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the report").click()
    download.value.save_as(tmp_path / "report.html")
    page = open_page((tmp_path / "report.html").as_uri(), offline=True)
    assert plotted(page, "curve-1-n1")["name"] == "ceiling"
    assert plotted(page, "dov-1")["customdata"][2] == sum(
        2 in b for t in texts for b in t.ballots.values()
    )
    expect(page.locator(".panel h3").first).to_have_text(genre)
    page.get_by_text(title).first.click()
    expect(page.locator(".summary-mc").first).to_contain_text(texts[0].sentences[2])
    assert b"<svg" in saved(page, "dov-1", "SVG").content
    assert_accessible(page, study.name)
    page = study.open("distribution/?overlay")
    page.wait_for_selector("#overlay svg")
    page.evaluate("Plotly.relayout('overlay', {showlegend: true})")
    expect(page.locator("#overlay .legendtext")).to_have_text(genre)
