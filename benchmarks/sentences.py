"""Sentence splitting beside its peers: false + missed boundaries, and CPU time.

Each paragraph's reference sentences are joined and split again, in a fresh process for each
splitter and corpus. Loading runs from the import to the end of a first short line.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from benchmarks.measure import measure_python
from benchmarks.tables import header, row
from summarizer import read_corpus
from summarizer.language import sentence_gap

CORPORA = ("aspectnews", "scisumm", "ja-wikipedia-sentences")
# Code that defines `split`, from a line in `language` to its sentences.
OURS = """
from summarizer.language.sentences import split_line
split = lambda line: split_line(line, language)
"""
PEERS = {
    "yasbd-lib==1.0.4": "import yasbd; split = yasbd.BoundaryDetector(language).segment",
    "nupunkt==0.8.0": "from nupunkt import sent_tokenize as split",
    "syntok==1.4.4": """
from syntok.segmenter import analyze
def split(line):  # its tokens are normalized, so the line is cut at their offsets
    starts = [0, *[sentence[0].offset for part in analyze(line) for sentence in part][1:]]
    return [line[start:stop] for start, stop in zip(starts, [*starts[1:], None])]
""",
    "sentencex==1.0.32": "import sentencex; split = lambda line: sentencex.segment(language, line)",
    "pysbd==0.3.4": "import pysbd; split = pysbd.Segmenter(language).segment",
}
ENGLISH_ONLY = ("nupunkt", "syntok")


def run(corpora: Path) -> None:
    python = _install()
    splitters = {"sumvote": (OURS, Path(sys.executable))}
    splitters |= {pin.replace("==", " "): (code, python) for pin, code in PEERS.items()}
    header("Corpus", "Splitter", "False", "Missed", "Errors", "Loading, s", "Splitting, s")
    for corpus in CORPORA:
        texts = read_corpus(corpora / f"{corpus}.jsonl")
        language = texts[0].language
        paragraphs = [paragraph for text in texts for paragraph in text.paragraphs]
        wanted = boundaries(paragraphs)
        lines = list(map(sentence_gap(language).join, paragraphs))
        for name, (code, interpreter) in splitters.items():
            if language == "en" or not name.startswith(ENGLISH_ONLY):
                split, *seconds = _split(code, interpreter, lines, language)
                found = boundaries(split)
                errors = len(found - wanted), len(wanted - found), len(found ^ wanted)
                row(f"{corpus}, of {len(wanted):,}", name, *errors, *(f"{s:.2f}" for s in seconds))


def boundaries(paragraphs: Sequence[Sequence[str]]) -> set[tuple[int, int]]:
    """Name each inner boundary by its paragraph and the characters before it, less white space."""
    found: set[tuple[int, int]] = set()
    for number, sentences in enumerate(paragraphs):
        lengths = [len("".join(sentence.split())) for sentence in sentences if sentence.strip()]
        found.update((number, offset) for offset in accumulate(lengths[:-1]))
    return found


def _split(
    code: str, python: Path, lines: list[str], language: str
) -> tuple[list[list[str]], float, float]:
    """Return each line's sentences, and the CPU seconds of loading and of splitting."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lines")
        path.write_text(json.dumps(lines))
        _, loading, splitting, _ = measure_python(
            f"import json; lines = json.load(open('{path}')); language = '{language}'",
            f"{code}\nlist(split(lines[0][:300]))",
            "found = [list(split(line)) for line in lines]",
            f"with open('{path}', 'w') as file: json.dump(found, file)",
            python=python,
        )
        return json.loads(path.read_text()), loading.cpu_seconds, splitting.cpu_seconds


def _install() -> Path:
    """Return the Python of a venv that holds the peers."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    venv = cache / "sumvote-peers/splitters"
    if not venv.exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([f"{venv}/bin/pip", "install", "-q", *PEERS], check=True, stdout=sys.stderr)
    return venv / "bin/python"
