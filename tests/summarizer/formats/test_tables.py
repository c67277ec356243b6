import io

import openpyxl
import pytest

from summarizer import CorpusError
from summarizer.formats.reading import AmbiguousError
from tests.samples import make_text
from tests.summarizer.formats.files import read, saved, workbook

BODY = "雨が降り, 傘を忘れた。走って帰った。"
CLEAN = f'id,title,text\n1,雨,"{BODY}"\n'
TEXT = make_text(4, id="a", title="Rain")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"Id; TITLE ;Body\r\n;;\r\n1;雨 ;{BODY}"),
        ("a.CSV", f'記事\n\n番号,タイトル,本文\r1,雨,"{BODY}"'),
        ("a.txt", f"id\ttitle\ttext\n1\t雨\t{BODY}".encode("utf-16")),
        (
            "a.xlsx",
            workbook(
                [["Notes"], ["None."]], [["一覧"], [], ["ID", "題名", "本文"], [1, "雨", BODY]]
            ),
        ),
    ],
    ids=range(4),
)
def test_tables_are_read_however_they_were_saved(name, content):
    assert read({name: content}) == read({"a.csv": CLEAN})


def test_quotes_in_an_unquoted_tsv_are_text():
    (text,) = read({"a.tsv": 'id\ttext\n1\t"Go," he said.'}, language="en")
    assert text.sentences == ['"Go," he said.']


def test_a_cell_may_hold_200_000_characters():
    assert len(read({"a.csv": "text\n" + "雨が降って傘を差す。" * 20_000})[0]) == 20_000


@pytest.mark.parametrize("headers", [("left", "right"), ("content", "body")])
def test_an_unclear_text_column_is_asked_for(headers):
    files = {"a.csv": f"{','.join(headers)}\nOne.,Two."}
    with pytest.raises(AmbiguousError, match=r"a\.csv: which column") as asked:
        read(files)
    assert (asked.value.option, set(asked.value.choices)) == ("text_column", set(headers))
    (text,) = read(files, text_column=headers[1])
    assert (text.sentences, text.extra) == (["Two."], {headers[0]: "One."})


def test_a_table_without_a_header_loses_no_row():
    assert len(read({"a.csv": "雨が降った。\n傘を忘れた。"})) == 2


def test_every_fault_is_named_with_its_file_and_row():
    with pytest.raises(CorpusError) as raised:
        read({"a.csv": "id,text\n1,\n\n2,One, two", "b.csv": 'id,text\n3,"One'})
    places = [
        "a.csv, row 2: the text is empty",
        "a.csv, row 4: the row has",
        "b.csv: a cell in row 2",
    ]
    assert all(place in str(raised.value) for place in places)


def test_votes_join_a_text_of_the_study_or_of_the_same_import():
    (text,) = read({"v.csv": "text_id,voter,position\na,x,2\na,x,0\na,y,"}, [TEXT])
    assert (text.paragraphs, text.ballots) == (TEXT.paragraphs, {"x": [0, 2], "y": []})
    (text,) = read({"v.csv": "題名,投票者,文\n雨,x,走って帰った。", "a.csv": CLEAN})
    assert text.ballots == {"x": [1]}


@pytest.mark.parametrize("header", ["文番号", "Position", "position", "POSITIONS", "sentence"])
def test_an_unclear_first_position_is_asked_for(header):
    files = {"v.csv": f"記事ID,学籍番号,{header}\na,x,1"}
    with pytest.raises(AmbiguousError, match=f'v.csv, row 2: does "{header}" count') as asked:
        read(files, [TEXT])
    assert asked.value.option == "first_position"
    assert read(files, [TEXT], first_position="1")[0].ballots == {"x": [0]}


@pytest.mark.parametrize("header", ["Position", "文番号"])
@pytest.mark.parametrize(
    ("rows", "picks"),
    [
        ("a,x,2,1,\na,x,0,1,", [0, 2]),
        ("a,x,2,1,\na,x,4,1,", [1, 3]),
        ("a,x,2,1,\na,x,4,0,", [1]),
        (f"a,x,2,1,{TEXT.sentences[1]}\na,x,3,1,", [1, 2]),
        (f"a,x,2,1,{TEXT.sentences[2]}\na,x,3,1,", [2, 3]),
    ],
    ids=["a zero", "the length", "the length, not picked", "wording from 1", "wording from 0"],
)
def test_a_table_that_shows_how_it_counts_needs_no_question(header, rows, picks):
    (text,) = read({"v.csv": f"text_id,annotator,{header},picked,sentence\n{rows}"}, [TEXT])
    assert text.ballots == {"x": picks}


def test_each_table_is_settled_by_its_own_rows():
    header = "text_id,annotator,Position\n"
    files = {"v.csv": header + "a,x,2\n1,x,4", "w.csv": header + "a,y,2\n1,y,0"}
    assert read(files, [TEXT, OTHER])[0].ballots == {"x": [1], "y": [2]}
    with pytest.raises(AmbiguousError, match=r"z\.csv"):
        read(files | {"z.csv": header + "a,z,2"}, [TEXT, OTHER])


def test_signs_of_both_ways_of_counting_are_refused():
    table = f"text_id,annotator,Position,sentence\na,x,4,\na,y,2,{TEXT.sentences[2]}"
    with pytest.raises(CorpusError, match=r"row 2: .*no such sentence"):
        read({"v.csv": table}, [TEXT])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("b,x,0,", 'no text has the id "b"'),
        ("a,x,5,", "no such sentence"),
        ("a,x,one,", "whole number"),
        ("a,,0,", "annotator"),
        ("a,x,0,Other words.", "differs"),
    ],
)
def test_a_faulty_vote_is_named(row, message):
    with pytest.raises(CorpusError, match=f"v.csv, row 2: .*{message}"):
        read({"v.csv": f"text_id,annotator,position,sentence\n{row}"}, [TEXT])


OTHER = make_text(4, id="1", title="Snow")


@pytest.mark.parametrize(
    "table",
    [
        *(
            f"text_id,annotator,position,{flag}\na,x,0,1\na,x,1,0\na,x,2,1\na,x,3,0"
            for flag in ["is_selected", "votes", "重要"]
        ),
        "記事ID,学籍番号,文番号,文番号2,文番号3\na,x,0,2,",
        "記事ID,学籍番号,文番号1,文番号2\na,x,0,2",
        "text_id,annotator,position,position\na,x,0,2",
        "No,title,student,position\n1,Rain,x,0\n2,Rain,x,2",
        "No,text_id,title,student,position,timestamp\n1,a,Rain,x,0,9:00\n2,a,,x,2,9:01",
        'text_id,annotator,positions\na,x,"2,0"',
        "text_id,annotator,文番号\na,x,０，２",
        "text_id;annotator;position\na;x;2,0\na;x;0,0",
    ],
)
def test_a_ballot_is_read_however_it_is_laid_out(table):
    (text,) = read({"v.csv": table}, [TEXT, OTHER])
    assert (text.id, text.ballots) == ("a", {"x": [0, 2]})


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("text_id,annotator,position,keep\na,x,0,1\na,x,1,0", '"keep" may hold votes'),
        ("text_id,annotator,position,verdict\na,x,0,in\na,x,1,out", '"verdict"'),
        ("text_id,annotator,position,second\na,x,0,2", '"second"'),
        ("text_id,annotator,paragraph,position\na,x,1,0", '"paragraph"'),
        ("No,annotator,position\n1,x,0\n2,x,1", '"No" may number the rows'),
        ("text_id,title,annotator,position\na,Snow,x,0", 'has the title "Rain", not "Snow"'),
        ('text_id,annotator,position\na,x,"2,0"', "one number or two"),
        ('text_id,annotator,positions\na,x,"0,1"\na,x,"2,3"', "row 3: .* in v.csv, row 2"),
        ('text_id,annotator,positions\na,x,"0,1"\na,x,3', "already has a ballot"),
    ],
)
def test_unclear_votes_are_refused_with_the_cause(table, message):
    with pytest.raises(CorpusError, match=message):
        read({"v.csv": table}, [TEXT, OTHER])


@pytest.mark.parametrize("first", [0, 1])
def test_the_first_position_may_be_a_number(first):
    (text,) = read({"v.csv": "text_id,voter,文番号\na,x,1"}, [TEXT], first_position=first)
    assert text.ballots == {"x": [1 - first]}


def by_sentence(header, *starts):
    sentences = ["One.", "Two.", "Un.", "Deux."]
    return {"s.csv": "\n".join([f"{header},sentence", *map("{},{}".format, starts, sentences)])}


@pytest.mark.parametrize(
    "files",
    [
        by_sentence("No,title", "1,A", "2,A", "3,B", "4,B"),
        by_sentence("No,title", "1,A", "2,A", "1,B", "2,B"),
        by_sentence("doc,position", "1,0", "1,1", "2,0", "2,1"),
        *(by_sentence(name, 1, 1, 2, 2) for name in ["article_no", "article", "No"]),
        {"s.xlsx": workbook([["文"], ["One."], ["Two."]], [["文"], ["Un."], ["Deux."]])},
        {
            "s.xlsx": workbook(
                [["No", "text"], [1, "One. Two."]], [["No", "text"], [1, "Un. Deux."]]
            )
        },
    ],
)
def test_rows_are_grouped_into_their_texts(files):
    texts = read(files, language="en")
    assert [text.sentences for text in texts] == [["One.", "Two."], ["Un.", "Deux."]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (by_sentence("story", 1, 1, 2, 2), '"story" may part'),
        (by_sentence("title,date", "A,1/1", "A,1/1", "A,1/2", "A,1/2"), '"date" may part'),
        (by_sentence("position", 0, 1, 0, 1), '"position" repeats'),
        (by_sentence("text_id,title", "1,A", "1,A", "1,B", "1,B"), "several titles"),
    ],
)
def test_rows_of_several_texts_are_never_merged(files, message):
    with pytest.raises(CorpusError, match=message):
        read(files)


def test_the_text_column_outranks_a_key_named_text():
    (text,) = read({"a.json": '[{"text": "Teaser.", "body": "Whole."}]'}, text_column="body")
    assert (text.sentences, text.extra) == (["Whole."], {"text 1": "Teaser."})


@pytest.mark.parametrize("files", [{"a.csv": CLEAN}, {"a.jsonl": '{"text": "One."}'}])
def test_a_text_column_that_is_missing_is_named(files):
    with pytest.raises(AmbiguousError, match='no column is named "essay"'):
        read(files, text_column="essay")


@pytest.mark.parametrize("other", [[["who", "essay"], ["A", "Un."]], [["Deux, sans en-tête."]]])
def test_a_sheet_without_known_headers_is_never_dropped_silently(other, caplog):
    book = openpyxl.load_workbook(io.BytesIO(workbook([["text"], ["One."]], other)))
    sheet = book.worksheets[1]
    for title, state in [("2組", "visible"), ("旧", "hidden"), ("説明", "visible")]:
        sheet.title, sheet.sheet_state = title, state
        assert len(read({"a.xlsx": saved(book)})) == 1
        assert f"a.xlsx, {sheet.title}: left out" in caplog.text


@pytest.mark.parametrize("two", ["2", "2.0", "２", "2.00E+00", "2.000000000000000000e+00"])
def test_a_position_is_read_however_it_was_written(two):
    (text,) = read({"v.csv": f"text_id,annotator,position\na,new,{two}"}, [TEXT], first_position=0)
    assert text.ballots["new"] == [2]


def test_a_table_by_sentence_keeps_a_texts_citation():
    table = "text_id,sentence,Citation,note\na,One here.,,x\na,Two here.,Daily 1,y\nb,Three.,,z\n"
    assert [text.extra for text in read({"a.csv": table})] == [{"Citation": "Daily 1"}, {}]
