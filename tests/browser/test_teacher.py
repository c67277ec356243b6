import pytest
from playwright.sync_api import expect

from tests.browser.steps import ballots_on_first_text, vote
from tests.samples import make_text


@pytest.mark.parametrize("subpath", ["", "/courses/vote"])
def test_three_steps_from_an_empty_site_to_a_ballot(site, open_page, subpath):
    site.environment["SUMVOTE_PUBLIC_URL"] = site.url + subpath
    with site.serving():
        teacher = open_page(site.run("signin").strip())
        teacher.get_by_label("Name a new study").fill("第1回 講義")
        teacher.get_by_role("button", name="Create").click()
        teacher.fill("#text", " ".join(make_text(12).sentences))
        teacher.get_by_role("button", name="Add the text").click()
        teacher.get_by_role("button", name="Open and show the QR code").click()

        link = teacher.locator("#projector img").get_attribute("alt")
        assert link.startswith(f"{site.url}{subpath}/join/")
        vote(open_page(link, phone=True), 0, 3)
        expect(teacher.locator("#ballots")).to_contain_text("1 of 7 ballots")
        assert ballots_on_first_text(site, "第1回 講義") == [[0, 3]]


def test_the_settings_show_the_arithmetic_in_the_teachers_zone(teacher):
    teacher.get_by_role("link", name="Settings").click()
    teacher.get_by_label("Students you expect").fill("20")
    expect(teacher.locator("#arithmetic")).to_have_text(
        "7 texts × 7 ballots is 2.5 texts for each of 20 students."
    )
    expect(teacher.get_by_label("Time zone")).to_have_value("Asia/Tokyo")


def test_a_preview_stores_nothing(site, teacher):
    before = site.run("export", "--study", "class")
    teacher.get_by_role("link", name="Texts").click()
    teacher.get_by_role("link", name="Preview voting").click()
    vote(teacher, 0, 1, answer="Nothing was stored")
    expect(teacher.locator("#title")).to_have_text("Untitled text")
    assert site.run("export", "--study", "class") == before
    assert teacher.evaluate("localStorage.length") == 0
