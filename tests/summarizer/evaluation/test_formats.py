import csv
import json

import pytest

from summarizer import __version__, evaluate
from summarizer.evaluation.formats import FORMATS
from tests.samples import voted_texts

GENRE = "=A1|<b>_50%\x1b\\"
TEXTS = voted_texts(6, genre=GENRE)


@pytest.fixture(scope="module")
def results():
    return evaluate(TEXTS, methods=["mc"], draws=20, seed=4321, train_texts=[2])


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_says_how_to_reproduce_it(results, name):
    written = FORMATS[name](results)
    assert all(fact in written for fact in (__version__, "4321", results.corpus_sha256[:12]))


def test_the_settings_in_the_json_reproduce_it(results):
    written = FORMATS["json"](results)
    assert FORMATS["json"](evaluate(TEXTS, **json.loads(written)["settings"])) == written


def test_the_formats_agree(results):
    mean = results.genres[0].measures["precision"]["mc"].mean.value
    lines = list(csv.DictReader(FORMATS["csv"](results).split("\n")))
    wanted = {"measure": "precision", "method": "mc", "training": "all", "size": "mean"}
    assert [float(line["value"]) for line in lines if wanted.items() <= line.items()] == [mean]
    assert all(f"{mean:.3f}" in FORMATS[name](results) for name in ("table", "markdown", "latex"))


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
    assert shown in FORMATS[name](results)
