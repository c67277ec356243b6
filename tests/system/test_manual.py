"""The examples in the manual run as they stand."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from summarizer import write_corpus
from tests.samples import make_text, voted_texts

MANUAL = (Path(__file__).parents[2] / "docs/library.md").read_text(encoding="utf-8")


def example(language, number=0):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[number]


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_corpus(voted_texts(8), "votes.jsonl")
    Path("story.txt").write_text(" ".join(make_text(seed=99).sentences))


def test_the_librarys_example():
    Path("example.py").write_text(example("python"))
    made = runpy.run_path("example.py")
    assert made["scores"].argmax() == made["estimate"].mean.argmax() == 2


def test_the_example_for_a_paper_writes_the_figure_and_the_tables():
    Path("example.py").write_text(example("python", 1))
    runpy.run_path("example.py")
    assert "Share of votes" in Path("dov.html").read_text(encoding="utf-8")
    assert Path("dov.csv").read_text().startswith("genre,x,votes")
    assert r"\caption{general: precision." in Path("tables.tex").read_text()


@pytest.mark.parametrize("line", example("sh").splitlines())
def test_a_commands_example(site, line):
    assert site.run(*shlex.split(line)[1:]).strip()
