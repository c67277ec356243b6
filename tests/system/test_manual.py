"""The examples in the manual run as they stand."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from summarizer import write_corpus
from tests.samples import make_text, voted_texts

MANUAL = (Path(__file__).parents[2] / "docs/library.md").read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_corpus(voted_texts(8), "votes.jsonl")
    Path("story.txt").write_text(" ".join(make_text(seed=99).sentences))


def test_the_librarys_example():
    Path("example.py").write_text(example("python"))
    made = runpy.run_path("example.py")
    assert made["scores"].argmax() == made["estimate"].mean.argmax() == 2


@pytest.mark.parametrize("line", example("sh").splitlines())
def test_a_commands_example(site, line):
    assert site.run(*shlex.split(line)[1:]).strip()
