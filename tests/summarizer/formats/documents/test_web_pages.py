import socket
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import CorpusError
from summarizer.formats.documents.web.article import read_article
from tests.summarizer.formats.documents.samples import ENGLISH, JAPANESE, in_html, notes_on, text_of
from tests.summarizer.formats.files import read, zipped

LINKS = "".join(f"<li><a href='/{n}'>Another story, number {n}</a></li>" for n in range(8))
SITES = {
    "landmarks": f"<header><nav><ul>{LINKS}</ul></nav></header><main><article>%s</article></main>"
    "<aside><p>Subscribe to our letter today.</p></aside><footer>All rights reserved.</footer>",
    "boxes": f"<div id=top><ul>{LINKS}</ul></div><div class=post-body>%s</div>"
    "<div class=comment-list><p>What a fine story this was, thank you.</p></div>"
    "<div class=site-footer><p>All rights reserved.</p></div>",
    "table": f"<table><tr><td><ul>{LINKS}</ul><td>%s</table><div id=footer>Write to us.</div>",
    "wiki": f"<div id=mw-panel><ul>{LINKS}</ul></div><div id=content><div class=noprint>A wiki"
    "</div><div class=mw-parser-output><div class=hatnote>For other uses, see Flood.</div>"
    "<table class=infobox><tr><th>Date<td>In the spring.</table>%s<div class=reflist>"
    "<ol class=references><li>Parish records, volume two.</ol></div></div></div>",
    "blog": "<div class='site has-sidebar'><article><div class=entry-content>%s"
    f"<div class=related-posts><h3>Read more</h3><ul>{LINKS}</ul></div></div></article>"
    "<div id=comments><ol><li><p>Thank you for this story.</ol></div></div>"
    "<div class=cookie-notice><p>We use cookies to count our readers.</p></div>",
    "bare": "%s",
}


def article(page):
    """Spare the process that a file is read in."""
    blocks, _left_out = read_article(page.encode())
    return ["# " * is_heading + text for text, is_heading in blocks if text]


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize(("paragraphs", "gap"), [(ENGLISH, " "), (JAPANESE, "")])
def test_an_article_comes_without_menus_and_footers(site, paragraphs, gap):
    first, second = map(gap.join, paragraphs)
    page = SITES[site] % f"<h1>One</h1><p>{first}</p><h2>Two</h2><p>{second}</p>"
    assert article(f"<!doctype html><title>Site</title>{page}") == ["# One", first, "# Two", second]


def test_what_is_left_out_is_named():
    page = SITES["landmarks"] % in_html(ENGLISH)
    assert '"Subscribe to our letter today."' in notes_on("a.html", page.encode())


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("It <b>is</b> <a href=x>so</a>,\n  un<i>like</i>&nbsp;R&amp;D.", "It is so, unlike R&D."),
        ("10<sup>6</sup> of CO<sub>2</sub>.<sup><a href=#n>[1]</a></sup>", "10⁶ of CO₂."),
        ("It <del>was </del>is<span hidden> not</span><script>a</script> so.", "It is so."),
        ("It is<i style='display: none'> not</i> <q>so</q><!-- no -->.", "It is “so”."),
        ("Take <math><mfrac><mn>2</mn><mn>3</mn></mfrac></math> of it.", "Take 2/3 of it."),
        ("<ruby>橋<rp>（</rp><rt>はし</rt><rp>）</rp></ruby>を\n渡る。", "橋を渡る。"),
        ("</body></html>This follows the end.", "This follows the end."),
    ],
)
def test_a_paragraph_reads_as_the_browser_shows_it(markup, shown):
    assert article(f"{in_html(ENGLISH)}<p>{markup}</p>")[2:] == [shown]


def test_lists_quotations_and_repeated_paragraphs_stay():
    middle = "<ul><li>Stay at home.<li>Boil water.</ul><blockquote>We were lucky.</blockquote>"
    text = text_of("a.html", f"<article>{in_html(ENGLISH)}{middle}{in_html(ENGLISH)}</article>")
    assert text.paragraphs == [
        *ENGLISH,
        ["Stay at home."],
        ["Boil water."],
        ["We were lucky."],
        *ENGLISH,
    ]


def test_a_list_that_ends_the_article_stays():
    items = "".join(f"<li>{sentence}" for sentence in ENGLISH[1])
    page = SITES["table"] % f"{in_html(ENGLISH[:1])}<ul>{items}</ul>"
    assert text_of("a.html", page).sentences == ENGLISH[0] + ENGLISH[1]


@pytest.mark.parametrize(
    ("stated", "encoding"),
    [("Shift_JIS", "cp932"), ("EUC-JP", "euc-jp"), ("Shift_JIS", "utf-8"), ("utf-8", "utf-16")],
)
def test_the_stated_encoding_is_used_unless_the_page_is_unicode(stated, encoding):
    page = f"<meta charset={stated}><p>川を見た。</p>".encode(encoding)
    assert text_of("a.html", page).sentences == ["川を見た。"]


def test_the_folder_saved_beside_a_page_is_no_text():
    page = in_html(ENGLISH)
    files = {"a.html": page, "a_files/frame.html": "<p>Buy now.</p>", "class_files/b.html": page}
    assert [text.title for text in read({"saved.zip": zipped(files)})] == ["a", "b"]


def test_nothing_that_a_page_refers_to_is_fetched(tmp_path):
    (tmp_path / "entity.txt").write_text("Fetched.")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/"
        page = (
            f'<?xml version="1.0"?><!DOCTYPE html SYSTEM "{address}" '
            f'[<!ENTITY e SYSTEM "{(tmp_path / "entity.txt").as_uri()}">]>'
            f"<link rel=canonical href={address}><img src={address}><iframe src={address}></iframe>"
            f"{in_html(ENGLISH)}<p>&e;</p>"
        )
        assert "Fetched." not in text_of("a.xhtml", page).sentences
        assert text_of("a.html", address).sentences == [address]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


REFUSED = {
    "app.html": ("<div id=root></div><script>start()</script>", "no article"),
    "empty.html": ("", "no article"),
    "tags.html": ("<p>a" * 50_001, "50,000 tags"),
    "deep.html": ("<div>" * 5000 + "Lost.", "damaged"),
    "large.html": (b" " * 10_000_001, "10 MB"),
    "lines.mhtml": ("\n" * 1_000_001, "too many lines"),
    "plain.mhtml": ("Not a message.", "damaged"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_page_that_cannot_be_read_is_refused_by_name(name):
    content, reason = REFUSED[name]
    with pytest.raises(CorpusError, match=f"{name}: .*{reason}"):
        read({name: content})


TAGS = "p div li td table h1 a sup math mfrac nav pre br img q body html ruby rt o:p".split()
PIECES = [
    *(f"<{t}>" for t in TAGS),
    *(f"</{t}>" for t in TAGS),
    "It rose. ",
    "川。",
    "&#1;",
    "\0",
    "<",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_markup_is_read_without_doubling_its_text(pieces):
    with suppress(SyntaxError):
        blocks, left_out = read_article("".join(pieces).encode())
        found = "".join([*(text for text, _heading in blocks), *left_out])
        assert found.count("川") <= pieces.count("川。")


def test_the_libraries_for_pages_and_pdfs_wait_until_they_are_needed():
    code = "import sys, summarizer.formats.reading; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"trafilatura", "lxml", "pypdfium2"} & set(loaded)
