"""Releases of version 1 import as they did, by the code that wrote them."""

import json
import subprocess
import sys
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

from summarizer import read_corpus, write_corpus
from summarizer.text import record_from_text
from tests.samples import voted_texts

FIRST_RELEASE = "ddf231c"
SCRIPT = """
import sys
from pathlib import Path
from summarizer import read_corpus, write_corpus
from summarizer.corpus.writing import FORMATS, Export

texts = read_corpus("texts.jsonl")
for folder in sys.argv[1:]:
    export = Export(name="study", texts=lambda: texts, with_wording=folder == "worded")
    Path(folder, "release.zip").write_bytes(b"".join(FORMATS["release"].write(export)))
    write_corpus(read_corpus(folder, language="en"), f"{folder}.jsonl")
"""


def test_a_release_of_version_1_gives_what_it_gave(tmp_path):
    command = ["git", "archive", FIRST_RELEASE, "summarizer"]
    code = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True)
    if code.returncode:
        pytest.skip("needs the git history")
    subprocess.run(["tar", "x"], input=code.stdout, cwd=tmp_path, check=True)
    more = {"extra": {"credit": "The Daily"}, "excluded_ballots": {"Latecomer": [1]}}
    texts = [
        replace(t, id=f"Headline {n}", title=f"Headline {n}", abstract="Gist.", **more)
        for n, t in enumerate(voted_texts(3))
    ]
    texts[0] = replace(texts[0], headings=["Part"] * len(texts[0].paragraphs))
    folders = [tmp_path / name for name in ("worded", "same", "plain")]
    for folder in folders:
        folder.mkdir()
    write_corpus(texts, tmp_path / "texts.jsonl")
    write_corpus(texts, tmp_path / "same/copies.jsonl")
    for text in texts:
        prose = textwrap.fill(" ".join(text.sentences), 60)
        (tmp_path / f"plain/{text.title}.txt").write_text(f"By a reporter\n\nPart\n\n{prose}")
    names = [folder.name for folder in folders]
    subprocess.run([sys.executable, "-c", SCRIPT, *names], cwd=tmp_path, check=True)
    for folder in folders:
        then = list(map(json.loads, folder.with_suffix(".jsonl").read_text().splitlines()))
        assert [record["id"] for record in then] == [text.id for text in texts]
        assert list(map(record_from_text, read_corpus(folder, language="en"))) == then
