import codecs
import io
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.weka_j48 import WEKA_JAR
from summarizer import CorpusError, Text, feature_table, train
from summarizer.formats.tables import workbook_writer as workbook
from summarizer.formats.tables.delimited import csv_chunks
from summarizer.formats.tables.exports import vote_rows
from summarizer.formats.writing import FORMATS, Export
from summarizer.language.words import analyze
from summarizer.tables import as_csv
from tests.samples import voted_texts
from tests.summarizer.formats.files import read, saved, written

AWKWARD = st.sampled_from([*"='-@\"\r\n\t ,;\x01あ😀", "_x000D_", "text", "007"])
strings = st.lists(
    AWKWARD | st.characters(codec="utf-8", min_codepoint=1), min_size=1, max_size=6
).map("".join)


@st.composite
def studies(draw):
    texts = []
    for key in draw(st.lists(strings, min_size=1, max_size=3, unique=True)):
        sentences = st.lists(strings.filter(str.strip), min_size=1, max_size=3)
        paragraphs = draw(st.lists(sentences, min_size=1, max_size=3))
        picks = st.sets(st.integers(0, sum(map(len, paragraphs)) - 1)).map(sorted)
        ballots = draw(st.dictionaries(strings, picks, max_size=3))
        more = {"extra": {"note": [draw(strings)]}}
        if ballots and draw(st.booleans()):
            more["simulated_annotators"] = draw(st.permutations(list(ballots)))
        if ballots and draw(st.booleans()):
            more["excluded_ballots"] = dict([ballots.popitem()])
        optional = st.just("") | strings
        headings = [draw(st.none() | optional) for _ in paragraphs] * draw(st.booleans())
        described = {"title": draw(optional), "abstract": draw(optional), "headings": headings}
        texts.append(
            Text(
                id=key,
                language="en",
                paragraphs=paragraphs,
                ballots=ballots,
                **more,
                **described,
            )
        )
    return texts


def exported(name, texts):
    detailed = [replace(t, extra={**t.extra, "ballot_details": {"a": {"order": 1}}}) for t in texts]
    return {f"study{FORMATS[name].extension}": written(name, detailed, with_wording=True)}


@pytest.mark.parametrize("name", ["jsonl", "csv", "xlsx"])
@given(studies())
def test_export_then_import_is_the_identity(name, texts):
    assert read(exported(name, texts)) == texts


@pytest.mark.parametrize("name", ["votes-csv", "votes-xlsx"])
@given(studies().filter(lambda texts: texts[0].all_ballots))
def test_exported_votes_give_the_ballots_back(name, texts):
    bare = [replace(text, ballots={}, extra={"note": text.extra["note"]}) for text in texts]
    voted = [text for text in texts if text.all_ballots]
    assert read(exported(name, texts), bare) == read(exported(name, texts), texts) == voted


@pytest.mark.parametrize(("kind", "load"), [("csv", pd.read_csv), ("xlsx", pd.read_excel)])
def test_pandas_opens_the_tables(kind, load):
    text = Text(
        id="a",
        language="ja",
        paragraphs=[["雨だ。", "=1+1"]],
        ballots={"x": [1]},
        excluded_ballots={"y": [0]},
    )
    sentences = load(io.BytesIO(written(kind, [text])))
    assert list(sentences.sentence) == ["雨だ。", "'=1+1" if kind == "csv" else "=1+1"]
    assert list(sentences.votes) == [0, 1]
    votes = load(io.BytesIO(written(f"votes-{kind}", [text], details={("a", "x"): (3, 1.5)})))
    assert list(votes.excluded) == [0, 1]
    assert (votes.order[0], votes.seconds[0]) == (3, 1.5)


def test_csv_tells_excel_its_encoding():
    assert written("csv", []).startswith(codecs.BOM_UTF8)


@pytest.mark.parametrize("name", FORMATS)
def test_an_empty_study_can_be_exported(name):
    assert written(name, []) or name == "jsonl"


def test_rows_past_excels_limit_go_on_further_sheets(monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 10)
    assert read(exported("xlsx", voted_texts(2))) == voted_texts(2)


def test_exported_votes_need_no_question_after_a_spreadsheet_saved_them():
    bare = Text(id="a", language="en", paragraphs=[["One.", "Two.", "Three."]])
    voted = replace(bare, ballots={"x": [1]})
    table = pd.read_csv(
        io.BytesIO(
            b"".join(
                csv_chunks(vote_rows(Export(name="", texts=lambda: [voted]), with_wording=False))
            )
        )
    )
    table.to_excel(book := io.BytesIO(), index=False)
    assert read({"votes.xlsx": book.getvalue()}, [bare]) == [voted]
    assert read({"votes.csv": table.to_csv(sep=";", index=False)}, [bare]) == [voted]


def opened(content):
    return openpyxl.load_workbook(io.BytesIO(content))


def with_long(field, long):
    fields = {
        "paragraphs": [["One.", long]],
        "extra": {"note": long},
        "headings": [long],
        "ballots": {f"annotator-{n}": [1] for n in range(2000)},
    }
    text = Text(id="a", language="en", paragraphs=[["One.", "Two."]], ballots={"x": [1]})
    return replace(text, **{field: fields.get(field, long)})


@pytest.mark.parametrize(
    "field", ["title", "abstract", "paragraphs", "headings", "extra", "ballots"]
)
@pytest.mark.parametrize(
    "long",
    ["雨" * 32_768, "😀" * 16_384, "'=" + "1" * 32_765, "a" + " \n" * 20_000, "=\x01" * 9000],
    ids=["one over", "two units each", "guarded", "white space", "escaped"],
)
def test_no_cell_is_too_long_for_excel_and_the_saved_workbook_imports_whole(field, long):
    texts = [with_long(field, long)]
    book = opened(written("xlsx", texts))
    cells = [str(cell) for sheet in book for row in sheet.values for cell in row]
    assert max(len(cell.encode("utf-16-le")) for cell in cells) <= 2 * 32_767
    assert read({"a.xlsx": saved(book)}) == texts


def test_a_long_sentence_survives_in_a_table_of_votes():
    text = with_long("paragraphs", "雨" * 40_000)
    book = opened(written("votes-xlsx", [text]))
    assert read({"a.xlsx": saved(book)}, [replace(text, ballots={})]) == [text]


def test_a_long_cell_that_lost_its_rest_is_refused():
    book = opened(written("xlsx", [with_long("abstract", "雨" * 40_000)]))
    book["Continued"].delete_rows(3)
    for name, content in {"a.xlsx": saved(book), "a.csv": as_csv(book.active.values)}.items():
        with pytest.raises(CorpusError, match="row 2: the rest of a long cell is missing"):
            read({name: content})


def test_strings_that_look_like_numbers_stay_text_in_a_workbook():
    row = ("0012345", "21E104", "1-2", "TRUE", "=1+1")
    sheet = opened(b"".join(workbook.workbook_chunks([list("abcde"), row]))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [(cell, "s") for cell in row]


def test_arff_holds_the_feature_table():
    table = feature_table(voted_texts())
    data = written("arff", voted_texts()).decode().partition("@data\n")[2]
    assert np.array_equal(np.loadtxt(io.StringIO(data), delimiter=","), np.c_[table.X, table.y])


@pytest.mark.skipif(not (shutil.which("java") and Path(WEKA_JAR).exists()), reason="needs Weka")
def test_j48_on_the_arff_gives_our_tree(corpus, tmp_path):
    texts, path = corpus("bc3"), tmp_path / "study.arff"
    path.write_bytes(written("arff", texts))
    j48 = ["java", "-cp", WEKA_JAR, "weka.classifiers.trees.J48", "-t", path]
    printed = " ".join(subprocess.check_output([*j48, "-no-cv"], text=True).split())
    model = train(texts, "bse")
    tree = model.tree()
    assert tree.leaves > 1
    assert f"Leaves : {tree.leaves} Size of the tree : {tree.nodes} " in printed
    lines = subprocess.check_output([*j48, "-T", path, "-p", "0", "-distribution"], text=True)
    shares = [line.split(",")[-1].strip("* ") for line in lines.splitlines() if "," in line]
    assert np.allclose(np.array(shares, float), np.concatenate(model.score_all(texts)), atol=6e-4)


@pytest.mark.parametrize("name", ["arff", "release"])
def test_features_are_exported_in_one_pass_that_keeps_no_sentence(name):
    analyze.cache_clear()
    once = iter(voted_texts())
    streamed = b"".join(FORMATS[name].write(Export(name="study", texts=lambda: once)))
    assert len(streamed) == len(written(name, voted_texts()))
    assert analyze.cache_info().currsize == 0
