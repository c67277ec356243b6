"""A valid file, changed at random, gives texts or a CorpusError and nothing else."""

import io
import json
import zipfile
from contextlib import suppress
from dataclasses import replace

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer import CorpusError
from summarizer.formats.release.reading import WITHHELD
from tests.summarizer.formats.files import read, saved, workbook, written, zipped

JAPANESE = (
    "　町の図書館《としょかん》は「夜まで開く。」と\n発表した！　費用は3.5億円だ▼館長は喜んだ。"
)
ENGLISH = 'Dr. Lee said "no" (twice).\n\nSee http://example.org/a.b... It rained!'
RECORD = {
    "id": "a",
    "title": "Rain",
    "language": "en",
    "url": "u",
    "headings": ["Sky", None],
    "paragraphs": [["It rained.", "We ran."], ["It stopped."]],
    "ballots": {"x": [0, 2]},
    "excluded_ballots": {"y": [1]},
    "simulated_annotators": ["x"],
}
TEXTS = read({"a.json": json.dumps(RECORD)})
COPY = {"copy.jsonl": written("jsonl", [replace(TEXTS[0], ballots={})])}


def parts(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def word_parts():
    document = docx.Document()
    document.add_heading("開館")
    document.add_paragraph(JAPANESE)
    return {"word/document.xml": parts(saved(document))["word/document.xml"]}


PLAIN = {
    "ja.txt": JAPANESE.encode(),
    "en.txt": ENGLISH.encode(),
    "a.md": f"---\na: b\n---\n# 題\n**「{JAPANESE}」**[^1]<br>\n\n- [a](b)\n\n[^1]: 注".encode(),
    "a.json": json.dumps({"data": [{"No": 1, "body": ENGLISH}]}).encode(),
    "a.jsonl": written("jsonl", TEXTS),
    "texts.csv": b'id,title,text,ballots\n1,T,"One, two. Three.","{""x"": [1]}"\n2,U,Four.,\n',
    "sentences.tsv": b"No\tdoc\tparagraph\tsentence\n1\tb\t1\tOne.\n2\tb\t2\tTwo.\n",
    "votes.csv": b"id;voter;position;position2;picked\na;p;0;1;1\na;q;2;;0\n",
    "export.csv": written("csv", TEXTS),
    "export-votes.csv": written("votes-csv", TEXTS),
    "a.zip": zipped({"報道/図.txt": JAPANESE, "b.zip": zipped({"c.txt": ENGLISH})}, "cp932"),
    "release.zip": written("release", TEXTS),
    "whole.xlsx": workbook([["text"], [ENGLISH]]),
    WITHHELD: parts(written("release", TEXTS))[WITHHELD],
}
PACKED = {"a.docx": word_parts(), "a.xlsx": parts(written("xlsx", TEXTS))}

PIECES = [
    *(mark.encode() for mark in "\0\t\n\r \"',;.-09[]{}<>\\_*。「」▼\u3000²٣\x85\u2028😀"),
    *(b"", b"\xff", b"null", b"1e999", b"9" * 5000, b"\\ud800", b"_x0000_", b"\n\n", b"text"),
]
EDITS = st.lists(
    st.tuples(st.integers(0, 9999), st.sampled_from([0, 1, 2, 5, 20]), st.sampled_from(PIECES)),
    min_size=1,
    max_size=4,
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("a0 ", max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=4,
)
quick = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def edited(content, edits):
    for offset, removed, inserted in edits:
        at = offset % (len(content) + 1)
        content = content[:at] + inserted + content[at + removed :]
    return content


def check(name, content):
    copies = COPY if name in (WITHHELD, "release.zip") else {}
    language = "ja" if name in ("ja.txt", "a.md", "a.docx") else "en"
    with suppress(CorpusError):
        texts = read({name: content, **copies}, TEXTS, language=language)
        assert all(text.sentences for text in texts)
        assert b"\\u0000" not in written("jsonl", texts).replace(b"\\\\", b"")


@pytest.mark.parametrize("name", PLAIN)
@quick
@given(EDITS)
def test_changed_bytes(name, edits):
    check(name, edited(PLAIN[name], edits))


@pytest.mark.parametrize("name", PACKED)
@quick
@given(st.data(), EDITS)
def test_changed_parts_of_an_office_file(name, data, edits):
    part = data.draw(st.sampled_from(list(PACKED[name])))
    check(name, zipped(PACKED[name] | {part: edited(PACKED[name][part], edits)}))


@pytest.mark.parametrize("name", ["a.jsonl", WITHHELD])
@quick
@given(st.data(), VALUES)
def test_changed_values_of_a_record(name, data, value):
    record = json.loads(PLAIN[name])
    check(name, json.dumps(record | {data.draw(st.sampled_from(list(record))): value}))
