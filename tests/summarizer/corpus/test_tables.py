import pytest

from summarizer import CorpusError
from summarizer.corpus.reading import AmbiguousError
from tests.samples import make_text
from tests.summarizer.corpus.files import read, workbook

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


def test_an_unclear_first_position_is_asked_for():
    files = {"v.csv": "記事ID,学籍番号,文番号\na,x,1"}
    with pytest.raises(AmbiguousError) as asked:
        read(files, [TEXT])
    assert asked.value.option == "first_position"
    assert read(files, [TEXT], first_position="1")[0].ballots == {"x": [0]}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("b,x,0,", 'no text has the id "b"'),
        ("a,x,4,", "no such sentence"),
        ("a,x,one,", "whole number"),
        ("a,,0,", "annotator"),
        ("a,x,0,Other words.", "differs"),
    ],
)
def test_a_faulty_vote_is_named(row, message):
    with pytest.raises(CorpusError, match=f"v.csv, row 2: .*{message}"):
        read({"v.csv": f"text_id,annotator,position,sentence\n{row}"}, [TEXT])
