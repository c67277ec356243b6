"""Ballots a second from 50 simulated students who never pause, against Potato's pocket mode."""

import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.samples import japanese_texts
from benchmarks.site import Site, Student
from benchmarks.tables import header, row
from summarizer import write_corpus

STUDENTS, SECONDS = 50, 15


def run(corpora: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "texts.jsonl")
        write_corpus(japanese_texts(corpora, 700), corpus)
        peer = [sys.executable, "-m", "benchmarks.potato_load", str(corpus), "--pocket"]
        output = subprocess.check_output([*peer, "--seconds", str(SECONDS)])
        theirs = json.loads(output.splitlines()[-1])["cycles_per_s"]
        ours = _measure(Site(Path(folder)), corpus)
    header("Potato", "sumvote, retraining on", "Ratio")
    row(round(theirs), round(ours), f"{ours / theirs:.2f}")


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
