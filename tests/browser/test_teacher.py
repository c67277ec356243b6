import json
from zipfile import ZipFile

import docx
import pytest
from playwright.sync_api import expect

from tests.browser.steps import TEXTS, ballots_on_first_text, vote
from tests.samples import make_text

pytestmark = pytest.mark.sqlite


@pytest.mark.parametrize("subpath", ["", "/courses/vote"])
def test_three_steps_from_an_empty_site_to_a_ballot(site, open_page, subpath):
    address = site.environment["SUMVOTE_PUBLIC_URL"] = f"http://classroom.test:{site.port}{subpath}"
    with site.serving("--processes", "1"):
        teacher = open_page(site.run("signin").strip())
        teacher.get_by_role("button", name="Sign in as admin").click()
        teacher.get_by_label("Name a new study").fill("第1回 講義")
        teacher.get_by_role("button", name="Create").click()
        teacher.fill("#text", " ".join(make_text(12).sentences))
        teacher.get_by_role("button", name="Add texts").click()
        expect(teacher.get_by_role("status").filter(has_text="Texts added: 1.")).to_be_visible()
        teacher.get_by_role("button", name="Open and show the QR code").click()

        link = teacher.locator("#projector img").get_attribute("alt")
        assert link.startswith(f"{address}/join/")
        assert not teacher.evaluate("isSecureContext")
        vote(open_page(link, phone=True), 0, 3)
        expect(teacher.locator("#ballots")).to_contain_text("1 of 7 ballots")
        assert ballots_on_first_text(site, "第1回 講義") == [[0, 3]]


def test_the_settings_show_the_arithmetic_in_the_teachers_zone(new_study):
    teacher = new_study().open(timezone_id="Asia/Tokyo")
    teacher.get_by_role("link", name="Settings").click()
    teacher.get_by_label("Students you expect").fill("20")
    expect(teacher.locator("#arithmetic")).to_have_text(
        "7 texts × 7 ballots is 2.5 texts for each of 20 students."
    )
    expect(teacher.get_by_label("Time zone")).to_have_value("Asia/Tokyo")


def test_a_preview_stores_nothing(new_study):
    study = new_study()
    teacher, before = study.open(), study.exported()
    teacher.get_by_role("link", name="Texts").click()
    teacher.get_by_role("link", name="Preview voting").click()
    vote(teacher, 0, 1, answer="Nothing was stored")
    expect(teacher.locator("#title")).to_have_text("Untitled text")
    assert study.exported() == before
    assert teacher.evaluate("localStorage.length") == 0


def test_a_folder_goes_in_is_corrected_and_comes_out(new_study, tmp_path):
    study = new_study()
    teacher = study.open()
    (tmp_path / "class/essays").mkdir(parents=True)
    document = docx.Document()
    document.add_paragraph(
        "A smile 😀 came first and then the rain began to fall on the quiet town."
    )
    document.save(tmp_path / "class/essays/Rain.docx")
    teacher.get_by_role("link", name="Texts").click()
    teacher.locator("summary", has_text="Add texts").click()
    teacher.set_input_files("#folder", tmp_path / "class")
    teacher.get_by_role("button", name="Add texts").click()
    teacher.get_by_role("button", name="Confirm and add").click()
    teacher.locator("tr", has_text="Rain").get_by_text("Check the split").click()
    place = teacher.locator("#s0 p").evaluate("""(p) => {
        const range = new Range(), at = p.textContent.indexOf("then");
        range.setStart(p.firstChild, at + 1), range.setEnd(p.firstChild, at + 2);
        const { x, y, height } = range.getBoundingClientRect();
        return [x, y + height / 2];
    }""")
    teacher.mouse.click(*place)
    expect(teacher.locator("#s0 p")).to_have_text("A smile 😀 came first and")

    second = teacher.get_by_role("textbox", name="Sentence 2")
    second.focus()
    teacher.keyboard.insert_text("雨")
    for key in ["Home", "x", "Delete", *["ArrowRight"] * len("then the rain "), "Enter"]:
        teacher.keyboard.press(key)
    expect(second).to_have_text("then the rain")
    expect(teacher.locator("#s2 p")).to_have_text("began to fall on the quiet town.")

    teacher.get_by_role("link", name="Overview").click()
    teacher.get_by_label("Format").select_option("jsonl")
    with teacher.expect_download() as download:
        teacher.get_by_role("button", name="Export").click()
    content = download.value.path().read_text("utf-8")
    assert content == study.site.run("export", "--study", study.name)
    assert '"title": "Rain", "genre": "essays"' in content


def test_the_apis_page_needs_no_other_host(browser, researcher, open_page):
    site, teacher, asked = researcher.site, open_page("about:blank"), []
    teacher.on("request", lambda request: asked.append(request.url))
    teacher.goto(f"{site.url}/api/docs")
    expect(
        teacher.get_by_text("Report a text as broken").or_(teacher.get_by_text("Put Ballot"))
    ).to_be_visible()
    assert all(url.startswith((site.url, "data:")) for url in asked)


def test_an_export_shows_its_progress_and_then_downloads(new_study):
    study = new_study()
    page = study.open()
    page.get_by_label("Format").select_option("jsonl")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    assert download.value.suggested_filename == f"{study.name}.jsonl"
    assert (
        list(map(json.loads, download.value.path().read_bytes().splitlines())) == study.exported()
    )
    for format, ending in {"xlsx": ".xlsx", "votes-csv": "-votes.csv"}.items():
        page.goto(study.url)
        page.get_by_label("Format").select_option(format)
        with page.expect_download() as download:
            page.get_by_role("button", name="Export").click()
        assert download.value.suggested_filename == study.name + ending
    done = page.url
    page.goto(study.url)
    with page.expect_download():  # it is ready when its page first loads
        page.goto(done)


def test_a_release_holds_only_the_ticked_fields(new_study):
    teacher = new_study().open()
    teacher.get_by_role("link", name="Prepare a release to publish").click()
    teacher.get_by_label("Titles").check()
    with teacher.expect_download() as started:
        teacher.get_by_role("button", name="Download the release").click()
    card = ZipFile(started.value.path()).read("README.md").decode()
    assert TEXTS[0].title in card
    assert "# class" not in card
