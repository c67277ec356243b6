"""Ballots a second from 50 simulated students who never pause, against Potato's pocket mode.

Each cell is the range over three runs, in which the two take turns. A run ends after 10 s, or once
every text has its 7 ballots.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.samples import japanese_texts, sample_texts
from benchmarks.site import Site, Student
from benchmarks.tables import header, row
from summarizer import Text, read_corpus, write_corpus

STUDENTS, SECONDS, RUNS = 50, 10, 3


def run(corpora: Path) -> None:
    samples = {
        "2,100 Japanese articles": japanese_texts(corpora, 700),
        "2,100 English texts": sample_texts(corpora, "en", 2100),
        "200 short English texts": read_corpus(corpora / "aspectnews.jsonl"),
    }
    header("Texts", "Potato", "sumvote, retraining on", "Ratio")
    for title, texts in samples.items():
        unvoted = [replace(text, ballots={}) for text in texts]
        theirs, ours = np.transpose([_both(unvoted) for _ in range(RUNS)])
        row(title, _range(theirs, 0), _range(ours, 0), _range(ours / theirs, 1))


def _range(values: Sequence[float], digits: int) -> str:
    return f"{min(values):.{digits}f}–{max(values):.{digits}f}"


def _both(texts: list[Text]) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        write_corpus(texts, corpus := Path(folder, "texts.jsonl"))
        peer = [sys.executable, "-m", "benchmarks.potato_load", str(corpus), "--pocket"]
        output = subprocess.check_output([*peer, "--seconds", str(SECONDS)])
        theirs = json.loads(output.splitlines()[-1])["cycles_per_s"]
        return theirs, _measure(Site(Path(folder)), corpus)


def _measure(site: Site, corpus: Path) -> float:
    code = site.add_study("class", corpus)
    with site.serving(), ThreadPoolExecutor(STUDENTS) as pool:
        site.await_rankings("class")
        students = [Student(site, code, seed) for seed in range(STUDENTS)]
        start = time.perf_counter()

        def vote(student: Student) -> int:
            while student.text and time.perf_counter() < start + SECONDS:
                student.vote()
            return len(student.sent)

        sent = sum(pool.map(vote, students))
        seconds = time.perf_counter() - start
        if site.ballots("class") != sent:
            raise RuntimeError("The site does not hold the ballots that were sent.")
    return sent / seconds
