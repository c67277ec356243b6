"""Tallies, forms and published datasets, and what an import says of how it read them."""

import csv
import io
import json

import pandas
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer import CorpusError, Text, read_corpus
from summarizer.formats import AmbiguousError, ReadOptions, Report, Source, read_sources, sources_at
from tests.summarizer.formats.files import read, saved, workbook, written, zipped

A, B, C, D = SENTENCES = [
    "The lake froze early.",
    "Skaters came, young and old.",
    "A stall sold tea.",
    "The ice held until March.",
]
LAKE = Text(id="lake", title="Winter", language="en", paragraphs=[SENTENCES])
HILL = Text(id="hill", title="Summer", language="en", paragraphs=[["It was hot.", "We swam."]])
BALLOTS = {"ann": [0, 3], "bob": [1, 3]}


def as_csv(rows, separator=",", **style):
    csv.writer(buffer := io.StringIO(), delimiter=separator, **style).writerows(rows)
    return buffer.getvalue()


def down(header, *columns):
    return [header.split(","), *map(list, zip(*columns, strict=True))]


def across(header, *rows):
    return [header.split(",") if isinstance(header, str) else header, *rows]


def reported(files, known=(), **options):
    sources = [Source(n, c.encode() if isinstance(c, str) else c) for n, c in files.items()]
    stored, report = {text.id: text for text in known}, Report()
    return read_sources(sources, ReadOptions(**options), stored=stored, report=report), report


ANN, BOB, IDS = [1, 0, 0, 1], [0, 1, 0, 1], ["lake"] * 4
LONG = [IDS * 2, ["ann"] * 4 + ["bob"] * 4, SENTENCES * 2, ANN + BOB]
WITH_THEIR_TEXT = {
    "ones and zeros": down("text_id,sentence,ann,bob", IDS, SENTENCES, ANN, BOB),
    "circles, with totals": [
        *down("No,文,ann,bob,合計", "1234", SENTENCES, ["○", "", "", "〇"], "×○×○", "1102"),
        ["", "合計", 2, 2, 4],
    ],
    "crosses and a sum": down(
        "sentence,ann,bob,n", SENTENCES, ["x", "", "", "X"], ["", "x", "", "x"], "1102"
    ),
    "truth values": down("sentence,ann,bob", SENTENCES, map(bool, ANN), map(float, BOB)),
    "exponents": down(
        "sentence,ann,bob", SENTENCES, *([f"{n}E+00" for n in c] for c in (ANN, BOB))
    ),
    "no header over the sentences": down(",ann,bob", SENTENCES, ANN, BOB),
    "sentences headed text": down("text_id,text,ann,bob", IDS, SENTENCES, ANN, BOB),
    "ids typed anyhow": down(
        "text_id,sentence,ann,bob", ["lake", "LAKE", "ｌａｋｅ", "Lake."], SENTENCES, ANN, BOB
    ),
    "long": down("text_id,annotator,sentence,picked", *LONG),
    "long, by name": down("text_id,name,sentence,label", *LONG),
    "long, headed text": down("text_id,annotator,text,picked", *LONG),
    "long, of one text": down("student,sentence,picked", *LONG[1:]),
    "sentences as headers": across(["Name", *SENTENCES], ["ann", *ANN], ["bob", *BOB]),
}
ON_A_KNOWN_TEXT = {
    "a grid": across(
        "text_id,student,文1,文2,文3,文4", ["lake", "ann", *ANN], ["lake", "bob", *BOB]
    ),
    "a grid of positions": across(
        "title,student,position 1,position 2,position 3,position 4,total",
        ["Winter", "ann", *ANN, 2],
        ["Winter", "bob", *BOB, 2],
        ["", "Total", 1, 1, 0, 2, 4],
    ),
    "a grid of words, with an absentee": across(
        "Name,Article,1,2,3,4",
        ["ann", "Winter", "yes", "no", "no", "yes"],
        ["cy", "Winter", "", "", "", ""],
        ["bob", "Winter", "no", "yes", "no", "yes"],
    ),
    "a tally by number": down("text_id,文番号,ann,bob", IDS, "1234", ANN, BOB),
    "a tally that repeats the sentences": down("sentence,ann,bob", SENTENCES, ANN, BOB),
    "Google's checkboxes": across(
        "Timestamp,Username,Pick the best sentences.,Comments",
        ["2026/04/10 9:01", "ann", f"{A}, {D}", "Hard to say."],
        ["2026/04/10 9:02", "bob", f"{B}, {D}", ""],
    ),
    "Google's grid": across(
        ["タイムスタンプ", "学籍番号", *(f"Keep it? [{sentence}]" for sentence in SENTENCES)],
        ["2026/04/10 9:01", "ann", "はい", "", "", "はい"],
        ["2026/04/10 9:02", "bob", "", "はい", "", "はい"],
    ),
    "Microsoft's checkboxes": across(
        "ID,Start time,Completion time,Email,Name,Last modified time,Which belong?",
        [1, "4/10/26 9:01", "4/10/26 9:02", "anonymous", "ann", "", f"{D};{A};"],
        [2, "4/10/26 9:03", "4/10/26 9:04", "anonymous", "bob", "", f"{B};{D};"],
    ),
    "a form with numbers": across(
        "Timestamp,Your name,Article,Your picks",
        ["2026/04/10 9:01", "ann", "Winter", "Sentence 1, Sentence 4"],
        ["2026/04/10 9:02", "bob", "Winter", "Sentence 2, Sentence 4"],
    ),
    "votes among other columns": across(
        "text_id,name,position,picked,created_at,reading_ms",
        *(["LAKE", w, p, 1, f"2026-04-1{p}", 900 + p] for w in BALLOTS for p in BALLOTS[w]),
        ["lake", "ANN", 2, 0, "2026-04-10", 950],
    ),
}
TALLIES = {name: (rows, []) for name, rows in WITH_THEIR_TEXT.items()}
TALLIES |= {name: (rows, [LAKE, HILL]) for name, rows in ON_A_KNOWN_TEXT.items()}


@pytest.mark.parametrize("name", TALLIES)
def test_a_tally_gives_its_ballots(name):
    rows, known = TALLIES[name]
    (text,) = read({"a.csv": as_csv(rows)}, known)
    assert (text.sentences, text.ballots) == (SENTENCES, BALLOTS)
    assert not known or text.id == "lake"


@pytest.mark.parametrize("name", ON_A_KNOWN_TEXT)
def test_votes_may_come_before_their_texts_in_one_import(name):
    files = {"a.csv": as_csv(ON_A_KNOWN_TEXT[name]), "b.jsonl": written("jsonl", [LAKE, HILL])}
    assert [text.ballots for text in read(files)] == [BALLOTS, {}]


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(
    name=st.sampled_from(list(TALLIES)),
    separator=st.sampled_from(",;\t|"),
    case=st.sampled_from([str, str.upper, str.title]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "xlsx"]),
    above=st.sampled_from([[], [["Seminar 2, spring"]], [["Results", "", ""], []]]),
    quoting=st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_a_tally_reads_the_same_however_it_was_saved(
    name, separator, case, encoding, above, quoting
):
    (header, *rows), known = TALLIES[name]
    rows = [*above, [cell if "." in cell else case(cell) for cell in header], *rows]
    if encoding == "xlsx":
        files = {"a.xlsx": workbook(rows)}
    else:
        files = {"a.csv": as_csv(rows, separator, quoting=quoting).encode(encoding)}
    (text,) = read(files, known, language="en")
    assert text.sentences == SENTENCES
    assert {annotator.lower(): picks for annotator, picks in text.ballots.items()} == BALLOTS


QUESTIONS = [
    (down("sentence,ann", SENTENCES, ANN), "ann=marks", {"ann": [0, 3]}),
    (down("sentence,label,bob", SENTENCES, ANN, BOB), "label..bob=ignore", {}),
    (down("sentence,ann", SENTENCES, ["2", "", "", "1"]), "ann=marks", {"ann": [0, 3]}),
    (down("sentence,votes", SENTENCES, "2013"), "votes=ignore", {}),
    (down("No,text,ann,bob", "1234", SENTENCES, ANN, BOB), "text=sentence", BALLOTS),
    (down("text_id,reader,sentence,picked", *LONG), "reader=annotator", BALLOTS),
    (down("No,s1,s2", "1234", ANN, BOB), "s1..s2=marks", {"s1": [0, 3], "s2": [1, 3]}),
    (across(",1,2,3,4", ["ann", *ANN], ["bob", *BOB]), "1..4=sentence_marks", BALLOTS),
    (across("Wer,Wahl", ["ann", "1, 4"], ["bob", "2, 4"]), "Wer=annotator", BALLOTS),
]


@pytest.mark.parametrize(("rows", "answer", "ballots"), QUESTIONS, ids=[q[1] for q in QUESTIONS])
def test_what_may_be_votes_is_asked_about_and_the_answer_settles_it(rows, answer, ballots):
    files = {"lake.csv": as_csv(rows)}
    known = [] if A in files["lake.csv"] else [LAKE]
    with pytest.raises(AmbiguousError) as asked:
        read(files, known)
    assert (asked.value.option, answer in asked.value.choices) == ("column", True)
    (text,) = read(files, known, column=[answer])
    assert (text.sentences, text.ballots) == (SENTENCES, ballots)


def test_votes_on_a_text_that_is_missing_never_become_texts():
    with pytest.raises(AmbiguousError, match='"Article" may hold texts or only their names'):
        read({"a.csv": as_csv(ON_A_KNOWN_TEXT["a form with numbers"])})


def test_a_tally_added_to_an_export_is_read():
    rows = list(csv.reader(written("csv", [LAKE]).decode("utf-8-sig").splitlines()))
    marks = down("ann,bob", ANN, BOB)
    (text,), report = reported({"a.csv": as_csv(map(list.__add__, rows, marks))})
    assert (text.ballots, report.notes) == (BALLOTS, {})


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("cy=marks", 'no column fits "cy=marks"'),
        ("ann=vote", "must be HEADER=MEANING"),
        ("ann..bob=excluded", '"ann" cannot mean'),
        ("ann..bob=title", "cannot both mean"),
    ],
)
def test_a_meaning_that_would_have_no_effect_is_refused(column, message):
    with pytest.raises(CorpusError, match=message):
        read({"a.csv": as_csv(WITH_THEIR_TEXT["ones and zeros"])}, column=[column])


def test_what_is_left_out_is_named_and_no_reason_to_refuse(caplog):
    rows = down("sentence,section,ann,bob", SENTENCES, "aabb", ANN, BOB)
    files = {
        "a.xlsx": workbook(rows, [["Room", "Day"], ["East", "Monday"]]),
        "photo.jpg": b"\xff\xd8",
        "rooms.csv": "room,day\nEast,Monday",
    }
    (text,), report = reported(files)
    assert text.ballots == BALLOTS
    named = [
        "photo.jpg: left out",
        'Sheet: left out ("section")',
        "Sheet1: left",
        "rooms.csv: left",
    ]
    assert all(part in "\n".join(report.notes) for part in named)
    layout = report.layouts["a.xlsx, Sheet"]
    assert [c.meaning for c in layout.columns.values()] == ["sentence", "ignore", "marks", "marks"]
    read(files)
    assert caplog.messages == list(report.notes)


PROSE = " ".join(SENTENCES)
ONE_BALLOT = {"labels": [0, 3]}
FRAME = pandas.DataFrame({"id": ["lake"], "article": [PROSE], "highlights": ["It froze."]})
ROWS = pandas.DataFrame({"doc_id": IDS, "sentence": SENTENCES, "label": ANN})
ORIENTS = ["columns", "records", "split", "index", "table"]


@pytest.mark.parametrize("orient", ORIENTS)
def test_a_data_frame_is_read_in_each_orientation(orient):
    (text,) = read({"a.json": FRAME.to_json(orient=orient)})
    assert (text.id, text.sentences, text.abstract) == ("lake", SENTENCES, "It froze.")
    for rows in (ROWS, ROWS.rename(columns={"sentence": "text"})):
        (text,) = read({"a.json": rows.to_json(orient=orient)})
        assert (text.sentences, text.ballots) == (SENTENCES, {"label": [0, 3]})


@pytest.mark.parametrize(
    ("record", "ballots", "abstract"),
    [
        ({"sentences": SENTENCES, "labels": ANN}, ONE_BALLOT, ""),
        (
            {"text": SENTENCES, "labels": [3, 0], "summary": ["It", "froze."]},
            ONE_BALLOT,
            "It froze.",
        ),
        (
            {"source": SENTENCES, "source_labels": ANN, "target": ["Ice."]},
            {"source_labels": [0, 3]},
            "Ice.",
        ),
        (
            {"article_text": SENTENCES, "abstract_text": ["<S> Ice. </S>"], "labels": None},
            {},
            "Ice.",
        ),
        ({"sentences": SENTENCES, "labels": {"ann": ANN, "bob": BOB}}, BALLOTS, ""),
        (
            {"sentences": [{"text": s, "label": n} for s, n in zip(SENTENCES, ANN, strict=True)]},
            {"sentence label": [0, 3]},
            "",
        ),
        ({"text": PROSE, "summary": "Ice."}, {}, "Ice."),
        ({"id": 1, "data": {"text": PROSE}, "annotations": []}, {}, ""),
    ],
    ids=range(8),
)
def test_datasets_are_read_as_published(record, ballots, abstract):
    (text,) = read({"a.jsonl": json.dumps(record)})
    assert (text.sentences, text.ballots, text.abstract) == (SENTENCES, ballots, abstract)


def test_lists_and_html_in_cells_are_not_prose():
    frame = pandas.DataFrame({"text": [SENTENCES, f"<p>{A}</p><p>{B}</p>"], "labels": [ANN, ""]})
    listed, marked_up = read({"a.csv": frame.to_csv()})
    assert (listed.sentences, listed.ballots) == (SENTENCES, ONE_BALLOT)
    assert marked_up.paragraphs == [[A], [B]]


def test_unknown_labels_and_label_studios_highlights_are_asked_about():
    results = [{"value": {"start": PROSE.index(s), "text": s}} for s in (A, D)]
    task = {"data": {"text": PROSE}, "annotations": [{"completed_by": 7, "result": results}]}
    for record, answer, who in [
        (task, "annotations=choices", "7"),
        ({"sentences": SENTENCES, "gold": ANN}, "gold=marks", "gold"),
    ]:
        with pytest.raises(AmbiguousError) as asked:
            read(files := {"a.json": json.dumps([record])})
        assert answer in asked.value.choices
        assert read(files, column=[answer])[0].ballots == {who: [0, 3]}


def test_labels_with_a_gap_are_never_passed_over():
    with pytest.raises(AmbiguousError, match='"labels" has neither'):
        read({"a.jsonl": json.dumps({"sentences": SENTENCES, "labels": [1, None, 0, 1]})})


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_a_huge_line_of_json_is_refused_before_it_is_decoded(name):
    with pytest.raises(CorpusError, match="one text in JSON is 30 MB"):
        read({name: b'{"text": [' + b'"\xff", ' * 6_100_000 + b'""]}'})


def old_workbook(rows):
    book = xlwt.Workbook()
    sheet, book.add_sheet("Hidden").visibility = book.add_sheet("Tally"), 1
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    return saved(book)


def open_document(rows, gap=""):
    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        content = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="string">{content}</table:table-cell>'

    lines = [f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Tally">{gap.join(lines)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": content})


@pytest.mark.parametrize(("name", "save"), [("a.xls", old_workbook), ("a.ods", open_document)])
def test_old_and_open_workbooks_are_read(name, save):
    content = save(WITH_THEIR_TEXT["ones and zeros"])
    (text,) = read({name: content})
    assert (text.sentences, text.ballots) == (SENTENCES, BALLOTS)
    with pytest.raises(CorpusError, match="damaged"):
        read({name: content[:600]})


def test_a_small_workbook_that_would_fill_the_memory_is_refused():
    row = '<table:table-row table:number-rows-repeated="900000"><table:table-cell '
    row += 'table:number-columns-repeated="100" office:value-type="float" office:value="1"/>'
    with pytest.raises(CorpusError, match="limit of 500 MB"):
        read({"a.ods": open_document([["text"], [A]], gap=row + "</table:table-row>")})


def test_a_folders_texts_come_in_natural_order_and_like_folders_stay_apart(tmp_path):
    for name in ["a/2026/10.txt", "a/2026/2.txt", "b/2026/2.txt"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"This is {name}.")
    expected = [("a/2026", "2"), ("a/2026", "10"), ("b/2026", "2")]
    assert [(text.genre, text.title) for text in read_corpus(tmp_path, language="en")] == expected
    texts = read_sources(sources_at(tmp_path / "a/2026", tmp_path / "b/2026"))
    assert [(text.genre, text.title) for text in texts] == expected
    assert read_sources(sources_at(tmp_path), stored={t.id: t for t in texts}) == texts


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "text\n" + "One here.\n"), ("a.jsonl", '{"text": "One here."}\n')],
)
def test_progress_rises_within_one_file(name, content):
    *head, row = content.splitlines(keepends=True)
    rows, told = [row.replace("One", f"No {n}") for n in range(20)], []
    source = Source(name, "".join([*head, *rows]).encode())
    read_sources([source], ReadOptions(language="en"), progress=told.append)
    assert (told == sorted(told), len(set(told)) > 15, told[-1] > 0.9) == (True, True, True)
