"""The paper's experiment through `evaluate`: 3 genres of 25 texts, leave one out, its own draws."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.samples import japanese_texts, with_simulated_ballots
from benchmarks.site import MANAGE
from benchmarks.tables import header, row
from summarizer import write_corpus
from summarizer.corpus.text import by_genre


def run(corpora: Path) -> None:
    genres = by_genre(japanese_texts(corpora, 100)).values()
    texts = [t for genre in genres for t in sorted(genre, key=lambda t: abs(len(t) - 20))[:25]]
    print(f"Simulated ballots on {sum(map(len, texts)) / len(texts):.1f} sentences a text.\n")
    header("Methods", "Seconds", "CPU seconds", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "texts.jsonl")
        write_corpus(with_simulated_ballots(texts), corpus)
        command = [sys.executable, str(MANAGE), "evaluate", "--corpus", str(corpus)]
        row("the paper's", *_cost([*command, "--methods", "bse,bic,mc"]))
        row("all, the default", *_cost(command))


def _cost(command: list[str]) -> tuple[int, int, int]:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    megabytes = usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)
    return round(time.perf_counter() - start), round(usage.ru_utime + usage.ru_stime), megabytes
