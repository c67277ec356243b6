"""The overview, the distribution and a text's page, as a researcher uses them."""

import csv
import random
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from summarizer import dov
from tests.browser.figures import plotted, point_at, saved, zoom_in
from tests.browser.steps import TEXTS, assert_accessible, vote
from tests.samples import make_text, voted_texts

pytestmark = pytest.mark.sqlite

EARLY = voted_texts(5, favourite=2, genre="early")
LATE = voted_texts(5, favourite=9, seed=1, genre="late")


def test_a_ballot_costs_no_click_and_a_selection_freezes_nothing(new_study, open_page):
    study = new_study()
    page, student = study.open(), open_page(study.link)
    page.evaluate("getSelection().selectAllChildren(document.getElementById('join-link'))")
    vote(student, 0, 1)
    expect(page.locator("#ballots")).to_contain_text("13 of")
    assert page.evaluate("String(getSelection())") == study.link

    page.get_by_role("link", name="Unvoted").hover()
    page.mouse.down()
    vote(student, 0, 1)
    expect(page.locator("#ballots")).to_contain_text("14 of")
    page.mouse.up()
    expect(page.locator("h2.title")).to_have_text("Unvoted")


def random_html(rng, ids, depth=0):
    parts = []
    for _ in range(rng.randrange(5 - depth)):
        tag = rng.choice(["div", "section", "span"])
        own = f' id="{ids.pop(rng.randrange(len(ids)))}"' if ids and rng.random() < 0.5 else ""
        own += rng.choice(["", ' class="a"', ' title="b"', ' title="c" hidden'])
        inner = random_html(rng, ids, depth + 1) if depth < 3 else ""
        parts += [rng.choice(["", " ", "one", "two", "<!--c-->"]), f"<{tag}{own}>{inner}</{tag}>"]
    return "".join(parts)


def test_any_region_can_be_changed_into_any_other(browser, researcher, open_page):
    rng = random.Random(0)
    states = [random_html(rng, list("abcdef")) for _ in range(300)]
    reached = open_page(researcher.site.url).evaluate(
        """async (states) => {
          const { morph } = await import("/static/morph.js");
          const made = (innerHTML) => Object.assign(document.createElement("div"), { innerHTML });
          const region = made("");
          return states.map((html) => (morph(region, made(html)), region.isEqualNode(made(html))));
        }""",
        states,
    )
    assert all(reached)


def test_a_double_click_undoes_a_zoom_and_a_click_lists_that_genres_sentences(new_study):
    study = new_study([*EARLY, *LATE])
    page = study.open()
    start = "document.getElementById('dov-1').layout.xaxis.range[0]"
    zoom_in(page, "dov-1")
    page.wait_for_function(f"() => {start} > 1")
    page.wait_for_timeout(600)  # or the drag's own press would begin the double click
    page.mouse.dblclick(*point_at(page, "dov-1", 0, 3), delay=40)
    page.wait_for_function(f"() => {start} == 0.5")
    page.wait_for_timeout(1000)
    assert page.url == study.url
    assert_accessible(page, study.name)

    page.goto(f"{study.url}distribution/?overlay")
    listed = page.locator("#sentences tbody a")
    page.mouse.click(*point_at(page, "overlay", 1, 9))
    expect(page.get_by_label("Genre", exact=True).locator(":checked")).to_have_text("late")
    assert set(listed.all_inner_texts()) == {text.sentences[9] for text in LATE}
    expect(page.get_by_label("No.", exact=True)).to_have_value("10")

    distances = set()
    for view, said in [("position", "by position"), ("rate", "Chance"), ("relative", "relative")]:
        page.get_by_label("View", exact=True).select_option(view)
        expect(page.locator("#differences > p").first).to_contain_text(said)
        distances.add(page.locator("#differences td").nth(1).inner_text())
    assert len(distances) > 1
    page.reload()  # the address holds the view
    page.evaluate("scrollTo(0, 0)")
    page.mouse.click(*point_at(page, "overlay", 0, 1))
    expect(page.locator("#tenth :checked")).to_have_text("10–20%")
    expect(page.locator("#sentences")).to_contain_text(EARLY[0].sentences[2])
    assert_accessible(page, study.name)


def test_a_saved_figure_names_its_genre_view_lambda_and_cautions(new_study):
    simulated = [replace(text, simulated_annotators=list(text.ballots)) for text in EARLY]
    page = new_study(simulated).open("distribution/?view=relative&lambda=5")
    name, content = saved(page, "dov-1", "SVG")
    assert name == "early-Share-of-votes-by-relative-position.svg"
    assert all(said in content for said in (b"early: Share of votes by rel", b"90%", b"simulated"))
    name, content = saved(page, "thetas", "CSV")
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    assert (name, len(rows)) == ("early-Sample-θ-vectors-λ-10.csv", len(dov(EARLY)))
    assert {(r["genre"], r["lambda"], "simulated" in r["notes"]) for r in rows} == {
        ("early", "10", True)
    }


@pytest.mark.slow
def test_of_many_genres_only_those_near_the_screen_are_drawn(new_study):
    texts = [make_text(3, seed=n, genre=f"g{n}", ballots={"a": [n % 3]}) for n in range(24)]
    page = new_study(texts).open()
    plotted(page, "dov-1")
    assert page.locator(".js-plotly-plot").count() <= 9
    assert plotted(page, "dov-24")["y"] == [0, 0, 1]


def test_a_text_leads_its_page_with_marks_summaries_and_features(new_study):
    long = replace(make_text(60, seed=7, title="Long"), ballots={"a": [2, 49], "b": [2]})
    study = new_study([long, *TEXTS])
    page = study.open("distribution/?position=50", permissions=["clipboard-read"])
    page.get_by_role("link", name=long.sentences[49]).click()
    expect(page.locator("#sentence-50")).to_be_in_viewport()
    expect(page.locator("#features")).to_be_in_viewport()
    expect(page.locator("#features dl div").first).to_have_text(re.compile("before it.*49"))
    expect(page.locator("#state")).to_contain_text("Rankings are current")

    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#sentence-1")).to_be_in_viewport()
    for title in ("Our model (crowd)", "What the class picked"):
        page.get_by_role("button", name=title).click()
        expect(page.locator("#summaries h3")).to_have_text(title)
        marked = page.locator(f'[id^="sentence-"]:has([title="{title}"]) .shaded')
        expect(page.locator("#summary-text li")).to_have_text(marked.all_inner_texts())
    page.get_by_role("button", name="Copy").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.split("\n") == [long.sentences[2], long.sentences[49]]

    page.locator("#rank-3 a").click()
    expect(page.locator("#sentence-3 #features")).to_be_in_viewport()
    page.reload()
    expect(page.locator("#summaries h3")).to_have_text("What the class picked")
    expect(page.locator("#sentence-3 #features")).to_be_visible()
    page.set_viewport_size({"width": 390, "height": 740})
    plotted(page, "grid")
    assert_accessible(page, study.name)


def test_a_retired_text_can_be_read_but_is_neither_counted_nor_offered(new_study):
    study = new_study([*TEXTS, replace(EARLY[0], id="gone")])
    gone = study.site.results(study.name, "texts")[-1]["id"]
    study.site.run("shell", "--command", f"Text.objects.filter(pk={gone}).update(retired=True)")
    page = study.open()
    expect(page.locator("#counts")).to_have_text("7 texts · 1 retired text is left out")
    page.goto(f"{study.url}texts/{gone}/")
    expect(page.locator("#notices")).to_contain_text("retired")
    expect(page.locator("#votes .shaded")).to_have_text(EARLY[0].sentences)
    expect(page.locator("#state")).not_to_contain_text("Rankings")
    page.goto(f"{study.url}summaries/")
    expect(page.locator("#genre option")).to_have_text(["general"])
