import io
import json

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import CorpusError, Text
from summarizer.formats import AmbiguousError, ReadOptions, Source, read_system

TEXTS = [
    Text(id="a", title="Rivers", language="en", paragraphs=[["One, two.", "Three.", "Four."]]),
    Text(id="7", title="Roads", language="en", paragraphs=[["Five.", "Six."]]),
]
SCORES = {"a": [0.5, -1.25, 2.0], "7": [0.0, 0.75]}
PICKS = {"a": [1, 0, 1], "7": [0, 1]}
ROWS = [(key, at, score) for key, scores in SCORES.items() for at, score in enumerate(scores)]
FRAME = pd.DataFrame(ROWS, columns=["id", "position", "score"])


def read(content, name="mine.csv", score_column=None, **options):
    source = Source(name, content.encode() if isinstance(content, str) else content)
    return read_system(source, TEXTS, ReadOptions(**options), score_column)


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        FRAME.to_csv(),
        FRAME.assign(id=FRAME.id + ".txt").rename(columns={"position": "sent"}).to_csv(),
        FRAME[::-1].assign(position=FRAME.position + 1).to_csv(index=False, sep="\t"),
        "Model scores\n\n" + FRAME.to_csv(index=False, sep=";", decimal=","),
        FRAME.to_csv(index=False, header=["文章ID", "文番号", "スコア"]).encode("cp932"),
        FRAME.to_csv(index=False, header=["text", "sentence", "my model"]),
        FRAME[["id", "score"]].to_csv(index=False),
        FRAME.to_json(orient="records"),
        FRAME.to_json(orient="records", lines=True),
        json.dumps(SCORES, indent=1),
        '```json\r{"id": "a", "scores": [0.5, -1.25, 2]}\r{"id": 7, "scores": ["0", "0.75"]}\r```',
        "\n".join(json.dumps({"id": key, "scores": scores}) for key, scores in SCORES.items()),
        'id,scores\na,"[0.5, -1.25, 2]"\n7,[0.   0.75]',
        "title,1,2,3\nrivers,0.5,-1.25,2\nRoads,0,75%,",
        'id,sentence,score\na,Three.,-1.25\n,"One,  two.",.5\n,Four.,2\n7,Five.,0\n7,Six.,.75',
    ],
)
def test_scores_are_read_in_any_usual_layout(content):
    assert read(content).scores == SCORES


def test_a_workbook_is_read():
    assert read(workbook([list(FRAME), *ROWS]), "mine.xlsx").scores == SCORES


@pytest.mark.parametrize(
    "content",
    [
        "id,position\na,0\na,2\n7,1",
        'id,positions\na,"1, 3"\n7,2',
        'id,sentence\na,"One, two."\na,Four.\n7,Six.',
        "id,position,picked\na,0,yes\na,1,no\na,2,yes\n7,0,no\n7,1,yes",
        "id,position,picked\na,0,x\na,1,\na,2,x\n7,0,\n7,1,x",
        "id,picked\na,1\na,0\na,1\n7,0\n7,1",
        '{"id": "a", "picks": [0, 2]}\n{"id": 7, "picks": [1]}',
        '{"a": {"positions": [0, 2]}, "7": {"positions": [1]}}',
        '{"a": [true, false, true], "7": [false, true]}',
    ],
)
def test_picks_are_read_in_any_usual_layout(content):
    assert read(content).scores == PICKS


def test_the_lowest_rank_is_best():
    assert read("id,rank\n7,2\n7,1").scores == {"7": [-2, -1]}


def test_what_is_left_out_is_named():
    notes = " ".join(read("id,score,why\n7,1,x\n7,2,y\ngone,3,z").notes)
    assert all(said in notes for said in ('from "score"', '"why"', '"gone"'))


def test_what_can_be_read_in_two_ways_is_asked():
    picks, two = "id,position\na,1", "id,position,gpt,bert\n7,0,1,2\n7,1,3,4"
    for content, choices in [(picks, ("0", "1")), (two, ("gpt", "bert"))]:
        with pytest.raises(AmbiguousError) as question:
            read(content)
        assert question.value.choices == choices
    assert read(picks, first_position=1).scores == {"a": [1, 0, 0]}
    assert read(two, score_column="BERT").scores == {"7": [2, 4]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,position,score\na,0,1\na,1,2", '"a": it must score each sentence: 3, not 2'),
        ("id,sent,score\n7,2,9\n7,1,4", 'not in the order of "sent"'),
        (",id,score\n4,7,9\n3,7,4", "not in the order of"),
        ("id,position,score\n7,0,1\n7,0,2", "sentence 0 stands twice"),
        ("id,position\n7,0\n7,2", "no sentence 2; they run from 0 to 1"),
        ("id,position,score\n7,0,1\n7,1,", '"7": a score must be a finite number'),
        ("id,position,score\n7,0,1\n7,1,nan", 'not "nan"'),
        ('id,position,score\n7,0,"1,234"\n7,1,987', "two ways"),
        ("id,sentence\n7,Seven.", 'no sentence "Seven."'),
        ("id,score\n7,1\n7.,2", 'no text has these ids: "7."'),
        ("id,score\nb,1", 'ids such as "a"'),
        ("id,note\na,fine", 'a column named "score"'),
        ("a,0,1\na,1,2\n7,0,3\n7,1,4", 'named "id"'),
        ("[1, 2]", "must be an object"),
        ("", "no table"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(content, message):
    with pytest.raises(CorpusError, match=message):
        read(content)


CELLS = st.sampled_from(
    ["a", "7", "0", "1", "2.5", "", "x", "[1 2]", "[]", "Six.", "-", "²", "1e999"]
)
HEADERS = st.sampled_from("id position score picked sentence rank text 1 2 other".split())


@given(st.lists(HEADERS, max_size=4), st.lists(st.lists(CELLS, max_size=4), max_size=4))
def test_any_table_is_read_whole_or_refused(header, rows):
    try:
        scores = read("\n".join(map(",".join, [header, *rows]))).scores
    except CorpusError:
        return
    assert all(len(own) == len(SCORES[key]) for key, own in scores.items())
