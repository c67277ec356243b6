import csv
import json
from dataclasses import replace

import pytest

from summarizer import __version__, evaluate, format_results
from summarizer.evaluation import FORMATS, all_tables
from tests.samples import voted_texts

GENRE = "=A1|<b>_50%\x1b\\"
TEXTS = voted_texts(6, genre=GENRE)


@pytest.fixture(scope="module")
def results():
    return evaluate(TEXTS, methods=["mc"], draws=20, seed=4321, train_texts=[2])


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_says_how_to_reproduce_it(results, name):
    written = format_results(results, name)
    assert all(fact in written for fact in (__version__, "4321", results.corpus_sha256[:12]))


def test_the_settings_in_the_json_reproduce_it(results):
    written = format_results(results, "json")
    assert format_results(evaluate(TEXTS, **json.loads(written)["settings"]), "json") == written


def test_the_formats_agree(results):
    mean = results.genres[0].measures["precision"]["mc"].mean.value
    lines = list(csv.DictReader(format_results(results, "csv").split("\n")))
    wanted = {"measure": "precision", "method": "mc", "training": "all", "size": "mean"}
    assert [float(line["value"]) for line in lines if wanted.items() <= line.items()] == [mean]
    assert all(
        f"{mean:.3f}" in format_results(results, name) for name in ("table", "markdown", "latex")
    )


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("table", "=A1|<b>_50% \\"),
        ("csv", f"'{GENRE}"),
        ("markdown", r"=A1\|\<b\>\_50% \\"),
        ("latex", r"=A1\textbar{}\textless{}b\textgreater{}\_50\% \textbackslash{}"),
    ],
)
def test_a_genres_name_stays_text(results, name, shown):
    assert shown in format_results(results, name)


def test_a_table_on_its_own_carries_the_cautions_of_its_genre():
    simulated = [
        replace(t, genre="made up", simulated_annotators=["v0"]) for t in voted_texts(5, seed=1)
    ]
    results = evaluate([*TEXTS, *simulated], methods=["lead"], seed=4321)
    for table in all_tables(results).values():
        for style in ("latex", "csv"):
            written = format_results(results, style, tables=[table], cautions=["Out of date."])
            assert "Out of date." in written
            assert ("simulated" in written) != table.title.startswith(GENRE)
        shown = format_results(results, "latex", tables=[table]).partition("\n")[2]  # no comment
        assert "Seed: 4321" in shown
        assert ("Holm" in shown) == (table.title != "Corpus")


def test_the_csv_holds_each_figure_once_as_a_plain_number(results):
    lines = list(csv.DictReader(format_results(results, "csv").split("\n")))
    keys = [(*tuple(line.values())[:5], line["against"], line["text"]) for line in lines]
    assert len(set(keys)) == len(keys)
    assert all(float(line["low"] or "-inf") <= float(line["value"]) + 1e-9 for line in lines)


def test_the_csv_and_the_json_hold_each_texts_values_and_the_tests(results):
    lines = list(csv.DictReader(format_results(results, "csv").split("\n")))
    (genre,) = json.loads(format_results(results, "json"))["genres"]
    own = [line for line in lines if (line["measure"], line["method"]) == ("F1", "mc")]
    by_text = {line["text"]: float(line["value"]) for line in own if line["text"]}
    row = genre["measures"]["F1"]["mc"]
    assert by_text == dict(zip(genre["text_ids"], row["texts"], strict=True))
    assert sum(by_text.values()) / len(TEXTS) == pytest.approx(row["mean"]["value"])
    (tested,) = genre["comparisons"]["F1"]
    assert [float(line["corrected_p"]) for line in own if line["p"]] == [tested["corrected_p"]]


def test_a_genre_has_one_main_table_and_the_rest_come_on_request():
    results = evaluate(TEXTS, methods=["luhn"])
    short = format_results(results, "markdown", tables=["main"])
    assert (short.count("###"), "human" in short, "Fleiss" in short) == (1, True, True)
    assert format_results(results, "markdown", tables=["precision", "tau"]).count("###") == 2
    assert format_results(results, "markdown", tables=["all"]).count("###") > 10
    with pytest.raises(ValueError, match="no table of curves"):
        format_results(results, tables=["curves"])
    results = evaluate(TEXTS, methods=["luhn"], measures=["f1"], counts=[1, 2])
    chosen = format_results(results, tables=["main"])
    assert ("precision" in chosen, ": F1" in chosen) == (False, True)
