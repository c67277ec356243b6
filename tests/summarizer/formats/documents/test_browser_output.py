"""What a real browser prints and saves."""

from collections import Counter

import pytest

from benchmarks.documents import LAYOUTS, compare, printed, sample
from tests.browser.conftest import browser  # noqa: F401
from tests.summarizer.formats.documents.samples import ENGLISH, JAPANESE, in_html, text_of


@pytest.fixture(scope="module")
def page(browser):  # noqa: F811
    return browser.new_page()


@pytest.mark.parametrize("layout", ["one column", "two columns"])
def test_printed_english_comes_back_whole(page, layout):
    paragraphs = ENGLISH * 20
    content = printed(page, f"<h1>The flood</h1>{in_html(paragraphs)}", LAYOUTS[layout], title="A")
    text = text_of("a.pdf", content)
    assert (text.paragraphs, set(text.headings)) == (paragraphs, {"The flood"})


@pytest.mark.parametrize("layout", LAYOUTS)
def test_printed_japanese_comes_back_whole_without_its_ruby(page, layout):
    body = in_html(JAPANESE * 20, "").replace("図書館", "<ruby>図書館<rt>としょかん</rt></ruby>")
    text = text_of("a.pdf", printed(page, body, LAYOUTS[layout], "ja", "図書館"))
    assert text.sentences == [sentence for sentences in JAPANESE * 20 for sentence in sentences]


def test_spaces_in_japanese_and_right_to_left_text_survive(page):
    for prose, style in [
        ("速報 図書館が Web で発表した。", ""),
        ("ספריית העיר נפתחה בשנת 1950 ליד הנהר.", "html { direction: rtl }"),
    ]:
        assert text_of("a.pdf", printed(page, f"<p>{prose}</p>", style)).sentences == [prose]


def test_soft_hyphens_leave_no_trace(page):
    body = in_html(ENGLISH).replace("ing", "&shy;ing").replace("bank", "&shy;bank&shy;")
    style = "body { width: 13em; text-align: justify }"
    assert text_of("a.pdf", printed(page, body, style)).paragraphs == ENGLISH


def test_a_raised_number_that_is_drawn_last_keeps_its_place(page):
    body = f"<p>It holds 10<sup>6</sup> fish and <a>some eels</a> too.</p>{in_html(ENGLISH)}"
    text = text_of("a.pdf", printed(page, body, "sup, a { position: relative }"))
    assert text.paragraphs == [["It holds 10⁶ fish and some eels too."], *ENGLISH]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["aspectnews", "scisumm", "ja-livedoor", "ja-aozora"])
def test_nine_in_ten_sentences_of_a_printed_corpus_come_back(page, corpora, name):
    (text,) = sample(corpora, name, 2, 1)
    for layout in ("one column", "two columns"):
        plain, read = compare(page, text, LAYOUTS[layout])
        assert (Counter(plain) & Counter(read)).total() >= 0.9 * len(plain)


def test_a_page_saved_as_a_single_file_is_read(page):
    page.set_content(f"<nav><a href=/>ホーム</a></nav><main>{in_html(JAPANESE, '')}</main>")
    saved = page.context.new_cdp_session(page).send("Page.captureSnapshot")["data"]
    assert text_of("a.mhtml", saved).paragraphs == JAPANESE
