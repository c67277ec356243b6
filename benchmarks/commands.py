"""The commands that run summarizers, from a cold start: seconds and peak memory.

A corpus has three genres, and `summarize` learns `crowd` from one. `evaluate` takes 5 folds and
100 draws. It runs every method, but on 7,500 texts only the lead and `bse`, to save time.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import measure, measure_sumvote
from benchmarks.samples import GENRES, LANGUAGES, SIZES, Files
from benchmarks.tables import header, row


def run(corpora: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        languages = [Files(corpora, language, Path(folder)) for language in LANGUAGES]
        header("Start-up", "")
        row("`sumvote --help`", measure_sumvote("--help"))
        row("`sumvote summarize --help`", measure_sumvote("summarize", "--help"))
        for statement in ("import summarizer", "from summarizer import read_corpus, train"):
            row(f"`{statement}`", measure(sys.executable, "-c", statement))
        print()
        header("Command", *LANGUAGES)
        for rows in zip(*map(_commands, languages), strict=True):
            row(rows[0][0], *(measure_sumvote(*arguments) for _, arguments in rows))


def _commands(files: Files) -> list[tuple[str, list[object]]]:
    def source(size: int) -> list[object]:
        return ["--corpus", files.corpus(size), "--genre", GENRES[0]]

    def experiment(size: int) -> list[object]:
        methods = ["--methods", "bse"] if size == max(SIZES) else []
        return ["--corpus", files.corpus(size), "--folds", 5, "--draws", 100, *methods]

    short, long = ["summarize", files.short_prose], ["summarize", files.long_prose]
    model = files.short_prose.with_suffix(".model")
    return [
        ("`summarize`", short),
        ("`summarize`, 5,000 sentences", long),
        ("`train`, corpus of 750", ["train", *source(750), "--output", model]),
        ("`summarize --model`, from that", [*short, "--model", model]),
        ("`summarize`, 5,000 sentences, corpus of 75", [*long, *source(75)]),
        *((f"`summarize`, corpus of {size:,}", [*short, *source(size)]) for size in SIZES),
        *((f"`evaluate`, {size:,} texts", ["evaluate", *experiment(size)]) for size in SIZES),
        ("`tree`, corpus of 7,500", ["tree", *source(7500)]),
        ("`match`, 500 sentences to 5,000", ["match", "--corpus", files.long_corpus]),
    ]
