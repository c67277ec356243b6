import subprocess
import zlib
from itertools import chain, zip_longest

import pytest

from summarizer import CorpusError
from summarizer.formats.documents.pdf import reading
from summarizer.formats.documents.pdf.spelling import Hyphenation, spelt
from tests.summarizer.formats.documents.pdfs import (
    ACUTE,
    LIGATURE,
    PICTURE,
    line,
    lines,
    pdf,
    wrapped,
)
from tests.summarizer.formats.documents.samples import ENGLISH, notes_on, text_of
from tests.summarizer.formats.files import read, zipped

SENTENCES = list(chain(*ENGLISH))
NARROW = wrapped(" ".join(SENTENCES), 32)
PAGE = lines(wrapped(" ".join(SENTENCES), 70))


@pytest.mark.parametrize("by_row", [False, True])
def test_two_columns_are_read_one_after_the_other_however_they_are_drawn(by_row):
    left, right = lines(NARROW[:7]), lines(NARROW[7:], x=310)
    columns = chain(*zip_longest(left, right, fillvalue="")) if by_row else left + right
    text = text_of("a.pdf", pdf([*columns, line("The flood", 230, 740, 16)]))
    assert (text.paragraphs, text.headings) == ([SENTENCES], ["The flood"])


def test_a_sentence_runs_on_past_a_footnote_a_page_number_and_a_running_head():
    note = "A gauge stands by the mill."
    pages = [
        [line("Valley Gazette", y=790), *lines(part), line(f"- {number} -", 280, 40)]
        for number, part in enumerate([NARROW[:4], NARROW[4:9], NARROW[9:]], 1)
    ]
    pages[0].append(line(note, y=200, size=8))
    content = pdf(*pages)
    assert text_of("a.pdf", content).paragraphs == [SENTENCES, [note]]
    assert 'left out: "Valley Gazette", "- 1 -"' in notes_on("a.pdf", content)


def test_a_pages_first_line_is_no_running_head_for_being_like_the_next_pages():
    rows = [f"Gauge {number} stood well above its usual mark." for number in range(12)]
    content = pdf(lines(rows[:6], y=790), lines(rows[6:], y=790))
    assert text_of("a.pdf", content).sentences == rows


def test_letters_come_back_as_they_are_written():
    page = [
        line("T", 72, 688, 30),
        *lines([f"he {LIGATURE}rst caf{ACUTE}e by the lake has had an inspec-"], x=92),
        line("tion. The inspection found about 10", 92, 688),
        line(" fish in the", 306, 688),
        line("lake.", 72, 676),
        line("6", 302, 692, 7),
        "q .7 .7 -.7 .7 200 300 cm " + line("DRAFT", 0, 0, 60) + "Q",
    ]
    assert text_of("a.pdf", pdf(page)).sentences == [
        "The first café by the lake has had an inspection.",
        "The inspection found about 10⁶ fish in the lake.",
    ]


def test_radicals_and_vertical_forms_become_the_usual_characters():
    assert spelt("﹁\u2f00⺠の⻑さ﹂︒ｶﾞ①") == "「一民の長さ」。ｶﾞ①"


@pytest.mark.parametrize(
    ("rows", "joined"),
    [
        (["a well-", "known inn"], "a well-known inn"),
        (
            ["the bridge, a brid-", "ge, and neigh-", "bours"],
            "the bridge, a bridge, and neighbours",
        ),
        (["inn, in-", "n, co-op, co-", "op"], "inn, inn, co-op, co-op"),
        (["inn, in-", "n, anti-", "Roman"], "inn, inn, anti-Roman"),
        (["pages 10-", "12 and so -", "on"], "pages 10-12 and so - on"),
        (["neigh\xad", "bours"], "neighbours"),
        (["図書館の", "Web", "サイト"], "図書館のWebサイト"),
    ],
)
def test_a_hyphen_at_a_lines_end_goes_only_if_the_typesetter_put_it_there(rows, joined):
    assert Hyphenation([rows]).joined(rows) == joined


def test_a_pdf_is_read_from_a_zip_and_without_a_name():
    for name, content in [("a.zip", zipped({"news/A.PDF": pdf(PAGE)})), ("", pdf(PAGE))]:
        assert text_of(name, content).sentences == SENTENCES


def test_scanned_pages_among_others_are_named():
    assert "pictures were not read: 2" in notes_on("a.pdf", pdf(PAGE, [PICTURE]))


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"
REFUSED = {
    "scan.pdf": (pdf([PICTURE, line("Scanned on the second floor", y=20)]), "no text.*OCR"),
    "garbled.pdf": (pdf(lines(["\x01\x03\x04\x05 \x06\x07\x08"] * 5)), "fonts do not say"),
    "locked.pdf": (pdf(PAGE, trailer=LOCK), "password"),
    "cut.pdf": (pdf(PAGE)[:200], "damaged"),
    "empty.pdf": (b"", "damaged"),
    "long.pdf": (pdf(*[PAGE] * 501), "500 pages"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_pdf_that_cannot_be_read_is_refused_by_name(name):
    content, reason = REFUSED[name]
    with pytest.raises(CorpusError, match=f"{name}: .*{reason}"):
        read({name: content})


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ({"megabytes": 100}, "more than 100 MB"),
        ({"seconds": 0}, "or 0 seconds"),
    ],
)
def test_reading_stops_at_a_limit(monkeypatch, limit, reason):
    monkeypatch.setattr(reading, "BUDGET", reading.BUDGET._replace(**limit))
    swelling = zlib.compress(b"0 0 1 1 re f " * 10**6, 1)
    with pytest.raises(CorpusError, match=reason):
        read({"a.pdf": pdf(PAGE, swelling)})


def test_one_process_reads_an_imports_files_and_a_damaged_one_harms_no_other(monkeypatch):
    started, start = [], subprocess.Popen

    def recorded(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", recorded)
    files = {"a.pdf": pdf(PAGE), "b.pdf": pdf(lines(NARROW[:7]))}
    first, second = read(files)
    assert first.sentences == SENTENCES != second.sentences
    with pytest.raises(CorpusError, match=r"\Aa.pdf: [^\n]*damaged[^\n]*\Z"):
        read(files | {"a.pdf": b"%PDF-1.4 and no more"})
    assert [process.poll() is not None for process in started] == [True] * 3
