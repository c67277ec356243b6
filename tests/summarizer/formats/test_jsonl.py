import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import CorpusError, Text, read_corpus, write_corpus

RECORD = {
    "id": "a1",
    "title": "髙橋町の①番目の話",
    "genre": "報道",
    "language": "ja",
    "paragraphs": [["町の図書館は来月から夜九時まで開く。", "利用者の声に応えた。"], ["以上だ。"]],
    "ballots": {"annotator-1": [0, 2]},
    "source": {"page": 3},
}


@pytest.fixture
def read(tmp_path):
    def read(*lines, encoding="utf-8", end="\n"):
        written = (x if isinstance(x, str) else json.dumps(x, ensure_ascii=False) for x in lines)
        (tmp_path / "corpus.jsonl").write_bytes(end.join(written).encode(encoding))
        return read_corpus(tmp_path / "corpus.jsonl")

    return read


def test_a_record_becomes_a_text(read):
    (text,) = read(RECORD)
    assert (text.id, text.genre, len(text)) == ("a1", "報道", 3)
    assert text.ballots == {"annotator-1": [0, 2]}
    assert text.extra == {"source": {"page": 3}}


def test_unsplit_text_is_split_in_its_detected_language(read):
    (text,) = read({"text": "雨が降った。傘を忘れた。\n\n走って帰った。"})
    assert text.language == "ja"
    assert text.paragraphs == [["雨が降った。", "傘を忘れた。"], ["走って帰った。"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("end", ["\r\n", "\r", "\n \n"])
def test_encodings_and_line_ends_make_no_difference(read, encoding, end):
    records = [RECORD, {**RECORD, "id": "a2"}]
    assert read(*records, encoding=encoding, end=end) == read(*records)


def test_a_json_array_or_an_indented_object_is_read_too(read):
    assert (
        read(json.dumps([RECORD], indent=2)) == read(json.dumps(RECORD, indent=2)) == read(RECORD)
    )


def test_positions_may_be_written_as_a_spreadsheet_would(read):
    assert read({**RECORD, "ballots": {"annotator-1": [2.0, "0"]}}) == read(RECORD)


def test_a_genre_is_one_however_it_is_typed(read):
    spellings = ["news", "News ", "ｎｅｗｓ", "NEWS."]
    assert {t.genre for t in read(*({**RECORD, "id": g, "genre": g} for g in spellings))} == {
        "news"
    }


def test_keys_may_have_any_case(read):
    assert read({f"{k.title()} " if k != "source" else k: v for k, v in RECORD.items()}) == read(
        RECORD
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "not JSON"),
        ("[1]", "JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ({"id": "x"}, 'needs "text" or "paragraphs"'),
        ({"text": " "}, "empty"),
        ({"paragraphs": ["One."]}, "list of lists"),
        ({"paragraphs": [["One.", ""]]}, "empty sentence"),
        ({"text": "One.", "language": "English please"}, "must be a code"),
        ({**RECORD, "ballots": {"b": [3]}}, "position 3, but positions run from 0 to 2"),
        ({**RECORD, "ballots": {"b": [-1]}}, "position -1"),
        ({**RECORD, "ballots": {"b": [1, 1]}}, "twice"),
        ({**RECORD, "ballots": {"b": [True]}}, "whole numbers"),
        ({**RECORD, "headings": ["One"]}, "each paragraph: 2, not 1"),
        ('{"text": "One.", "ballots": {"b": [0], "b": []}}', '"b" stands twice'),
        (r'{"text": "One\u0000."}', "NUL"),
        (r'{"text": "One\ud800."}', "surrogate"),
        ('{"text": "One.", "weight": NaN}', "NaN"),
        ({"paragraphs": [["One."] * 20_001], "language": "en"}, "limit is 20,000"),
        (RECORD, 'line 1 already holds the text "a1"'),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_with_its_line(read, line, message):
    with pytest.raises(CorpusError, match=f"line 2: .*{message}"):
        read(RECORD, line)


def test_a_missing_or_empty_file_is_named(read, tmp_path):
    with pytest.raises(CorpusError, match="holds no texts"):
        read("")
    with pytest.raises(CorpusError, match=r"absent\.jsonl: No such file"):
        read_corpus(tmp_path / "absent.jsonl")


strings = st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=30)
sentences = strings.filter(str.strip)


@given(st.lists(st.lists(sentences, min_size=1), min_size=1), strings, strings)
def test_writing_then_reading_is_the_identity(tmp_path_factory, paragraphs, name, note):
    path = tmp_path_factory.getbasetemp() / "round-trip.jsonl"
    fields = {"id": name, "title": note, "ballots": {name: [0]}, "extra": {"note": [note]}}
    texts = [Text(paragraphs=paragraphs, language="en", **fields)]
    write_corpus(texts, path)
    assert read_corpus(path) == texts
