"""Attributes, references and systems' scores, into and out of each format."""

import io
import json
import zipfile
from dataclasses import replace

import pandas as pd
import pytest

from summarizer import CorpusError, InputError, Text
from summarizer.formats import AmbiguousError, Report, Source, read_sources
from summarizer.formats.tables import parquet
from tests.summarizer.formats.files import read, written

SENTENCES = ["The lake froze early.", "- Skaters came.", "It thawed in March."]
PLAIN = Text(id="t", language="en", paragraphs=[SENTENCES])
OTHER = Text(id="u", language="en", paragraphs=[["Rain fell.", "Rivers rose.", "Roads shut."]])
PEOPLE = {
    "ann": {"group": "Monday", "language": "=Korean"},
    "bob": {"group": "Tuesday", "id": "7.0"},
}
WHOLE = replace(
    PLAIN,
    ballots={"ann": [0, 2], "cy": []},
    excluded_ballots={"bob": [1]},
    annotator_attributes=PEOPLE,
    reference=[1],
    reference_notes={"1": "A private remark"},
    system_scores={"llm": [0.5, -1.0, 2.0]},
)


def attributes(table, **options):
    texts = read({"votes.csv": table}, [PLAIN, OTHER], first_position=0, **options)
    return {key: own for text in texts for key, own in text.annotator_attributes.items()}


@pytest.mark.parametrize("name", ["jsonl", "csv", "xlsx"])
def test_a_whole_export_gives_everything_back(name):
    assert read({f"a.{name}": written(name, [WHOLE])}) == [WHOLE]


@pytest.mark.parametrize("name", ["votes-csv", "votes-xlsx", "tidy-csv"])
def test_a_table_of_ballots_gives_their_attributes_back(name):
    (text,) = read({name.replace("-", "."): written(name, [WHOLE])}, [PLAIN])
    assert text == replace(WHOLE, reference=[], reference_notes={}, system_scores={})


@pytest.mark.parametrize(
    "keys",
    [
        {"system_scores": {"bart": [0.4, 0.2]}},
        {"system_scores": {"bart": [True, False, True]}},
        {"reference_positions": [120, 480]},
        {"reference_positions": [1, 1]},
        {"reference_notes": ["Smith 2001"]},
        {"reference_notes": {"smith": "p. 4"}},
        {"annotator_attributes": {"tool": {"version": "2"}}},
        {"annotator_attributes": "see the appendix"},
    ],
)
def test_a_key_that_was_used_for_something_else_survives_and_is_named(keys):
    record = {"id": "t", "language": "en", "paragraphs": [SENTENCES], "ballots": {}, **keys}
    report = Report()
    (text,) = read_sources([Source("a.jsonl", json.dumps(record).encode())], report=report)
    assert text == replace(PLAIN, extra=keys)
    assert f'"{next(iter(keys))}" is only kept with its text' in next(iter(report.notes))
    assert json.loads(written("jsonl", [text])).items() >= record.items()


def test_such_a_key_survives_beside_a_real_reference():
    text = replace(WHOLE, extra={"reference_positions": "p. 4"})
    (again,) = read({"a.jsonl": written("jsonl", [text])})
    assert (again.reference, again.extra) == ([1], {"reference_positions (other)": "p. 4"})


def test_columns_about_people_are_kept_but_not_those_that_name_them():
    header = (
        "text_id,annotator,position,Class,Age,language,dept,Surname,contact,学生番号,alias,note"
    )
    rows = [
        f"{text},{who},{n},{group},{age},{tongue},{dept},{name},{dept}@x.org,2024{n}1,{who}x,{dept}"
        for text in "tu"
        for n, (who, group, age, tongue, dept, name) in enumerate(
            [
                ("a", "1", "20", "ja", "law", "Sato"),
                ("b", "1", "21", "ko", "law", "Sato"),
                ("c", "2", "", "ja", "arts", "Ito"),
            ]
        )
    ]
    table = "\n".join([header, *rows])
    assert attributes(table) == {
        "a": {"group": "1", "Age": "20", "language": "ja", "dept": "law"},
        "b": {"group": "1", "Age": "21", "language": "ko", "dept": "law"},
        "c": {"group": "2", "language": "ja", "dept": "arts"},
    }
    chosen = attributes(table, column=["alias=attribute", "Class..language=ignore", "dept=group"])
    assert chosen["c"] == {"alias": "cx", "group": "arts"}


def test_a_column_that_may_be_votes_or_an_attribute_is_asked_about():
    table = "text_id,annotator,position,abroad\nt,a,0,yes\nt,a,1,yes\nt,b,0,no\n"
    with pytest.raises(AmbiguousError) as question:
        attributes(table)
    assert "abroad=attribute" in question.value.choices
    assert attributes(table, column=["abroad=attribute"])["b"] == {"abroad": "no"}


def test_a_value_in_another_case_or_width_is_the_same_value():
    table = "text_id,annotator,position,class\nt,a,0,Mon\nt,a,1,MON.\nt,b,0,Ｍｏｎ\n"
    assert attributes(table) == {"a": {"group": "Mon"}, "b": {"group": "Mon"}}


def test_two_values_for_one_person_are_refused():
    table = "text_id,annotator,position,mood\nt,a,0,calm\nu,a,1,tired\n"
    with pytest.raises(CorpusError, match='row 3: "a" has both "calm" and "tired" as "mood"'):
        attributes(table, column=["mood=attribute"])


def test_a_form_keeps_its_answers_about_the_respondent():
    table = f"Timestamp,Email,First language,Pick\n1/2 9:00,a@x.org,Thai,{SENTENCES[0]}\n"
    assert attributes(table) == {"a@x.org": {"First language": "Thai"}}


def test_a_table_of_people_describes_those_who_voted_earlier():
    stored, report = replace(PLAIN, ballots={"ann": [0]}), Report()
    people = Source("people.csv", b"participant,name,L1,condition\nann,Ann,ja,1\nzed,Zed,ko,2\n")
    (text,) = read_sources([people], stored={"t": stored}, report=report)
    assert text.annotator_attributes == {"ann": {"L1": "ja", "condition": "1"}}
    assert 'people.csv, row 3: left out ("zed" has no ballot)' in report.notes


@pytest.mark.parametrize("with_wording", [False, True])
@pytest.mark.parametrize("include", [[], ["groups"]])
def test_a_release_holds_groups_if_picked_and_nothing_else_about_people(include, with_wording):
    release = written("release", [WHOLE], include=include, with_wording=with_wording)
    with zipfile.ZipFile(io.BytesIO(release)) as archive:
        content = b"".join(map(archive.read, archive.namelist())).decode()
    assert not any(word in content for word in ("Korean", "remark", "llm", "reference"))
    assert ("Monday" in content) == bool(include)
    copies = {} if with_wording else {"copy.jsonl": written("jsonl", [PLAIN])}
    (text,) = read({"r.zip": release, **copies})
    groups = sorted(own["group"] for own in text.annotator_attributes.values())
    assert groups == ["Monday", "Tuesday"] * len(include)


def test_misshapen_attributes_cannot_be_picked_for_a_release():
    text = replace(PLAIN, extra={"annotator_attributes": {"ann": "Korean"}})
    with pytest.raises(CorpusError, match="There is no field"):
        written("release", [text], include=["annotator_attributes"])


@pytest.mark.parametrize(("kind", "load"), [("csv", pd.read_csv), ("parquet", pd.read_parquet)])
def test_the_tidy_table_and_the_scores_load_in_pandas(kind, load):
    tidy = load(io.BytesIO(written(f"tidy-{kind}", [WHOLE, OTHER])))
    assert len(tidy) == 9
    assert tidy.groupby("annotator").picked.sum().to_dict() == {"ann": 2, "bob": 1, "cy": 0}
    assert tidy.groupby("group").excluded.max().to_dict() == {"Monday": 0, "Tuesday": 1}
    assert tidy.annotator_language.count() == 3
    models = {"t": {"crowd": [0.1, 0.2, 0.3]}, "u": {"crowd": None}}
    scores = load(io.BytesIO(written(f"scores-{kind}", [WHOLE, OTHER], scores=models)))
    columns = scores[["votes", "reference", "score_crowd", "system_llm"]]
    assert columns[:3].T.to_numpy().tolist() == [
        [1, 0, 1],
        [0, 1, 0],
        [0.1, 0.2, 0.3],
        [0.5, -1, 2],
    ]
    assert columns[3:].count().tolist() == [3, 0, 0, 0]
    assert load(io.BytesIO(written(f"tidy-{kind}", [OTHER]))).empty


def test_parquet_says_what_to_install(monkeypatch):
    monkeypatch.setattr(parquet, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="pip install pyarrow"):
        written("tidy-parquet", [WHOLE])
