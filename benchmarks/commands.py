"""The commands that run summarizers, from a cold start: seconds (CPU seconds) and peak memory.

A corpus has three genres, and `summarize` learns `crowd` from one. `evaluate` takes 5 folds and
100 draws. It runs every method, but on more than 750 texts only the lead and `bse`, to save time.
"""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import Cost, measure, measure_sumvote
from benchmarks.samples import GENRES, Files
from benchmarks.tables import by_language_and_size, header, row


def run(corpora: Path, *chosen: str) -> None:
    header("Start-up", "")
    row("`sumvote --help`", measure_sumvote("--help"))
    row("`sumvote summarize --help`", measure_sumvote("summarize", "--help"))
    for statement in ("import summarizer", "from summarizer import read_corpus, train"):
        row(f"`{statement}`", measure(sys.executable, "-c", statement))
    print()
    by_language_and_size(partial(_measure, corpora), chosen)


def _measure(corpora: Path, language: str, size: int) -> Iterator[tuple[str, Cost]]:
    with tempfile.TemporaryDirectory() as folder:
        files = Files(corpora, language, size, Path(folder))
        short, long = ["summarize", files.short_prose], ["summarize", files.long_prose]
        corpus = ["--corpus", files.corpus]
        genre, evaluate = [*corpus, "--genre", GENRES[0]], ["evaluate", *corpus, "--folds", 5]
        commands = {
            "`summarize`": short,
            "`summarize`, 5,000 sentences": long,
            "`summarize --corpus`": [*short, *genre],
            "`train`": ["train", *genre, "--output", files.model],
            "`summarize --model`": [*short, "--model", files.model],
            "`summarize --model`, 5,000 sentences": [*long, "--model", files.model],
            "`evaluate`": [*evaluate, "--draws", 100, *["--methods", "bse"] * (size > 750)],
            "`evaluate --system`": [*evaluate, "--methods=lead", f"--system=new={files.system}"],
            "`groups`": ["groups", *corpus],
            "`tree`": ["tree", *genre],
            "`match`, 500 sentences to 5,000": ["match", "--corpus", files.long_corpus],
        }
        for name, arguments in commands.items():
            yield name, measure_sumvote(*arguments)
