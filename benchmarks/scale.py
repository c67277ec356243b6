"""One Japanese genre of many texts with 7 simulated ballots each, beside a study of 75 texts."""

import tempfile
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.researcher import peak_megabytes, processes_of
from benchmarks.samples import sample_texts
from benchmarks.site import Site, Student
from benchmarks.tables import header, row
from benchmarks.waiting import seconds, wait_for
from summarizer import write_corpus

SIZES = (1000, 10_000)
STUDENTS, BALLOTS = 20, 50


def run(corpora: Path) -> None:
    results = [_measure(corpora, size) for size in SIZES]
    header("", *(f"{size:,} texts" for size in SIZES))
    for measure in results[0]:
        row(measure, *(f"{result[measure]:.4g}" for result in results))


def _measure(corpora: Path, size: int) -> dict[str, float]:
    texts = sample_texts(corpora, "ja", size + 75)
    with tempfile.TemporaryDirectory() as folder:
        site, corpus = Site(Path(folder)), Path(folder, "texts.jsonl")
        write_corpus(texts[:75], corpus)
        small = site.add_study("small", corpus, "--ballots-per-text", 100)
        write_corpus([replace(text, genre="all") for text in texts[75:]], corpus)
        large = site.add_study("large", corpus, "--ballots-per-text", 100)
        with site.serving() as server:
            first = seconds(partial(site.await_rankings, "large"))
            web, workers = processes_of(server.pid)
            before = sum(sum(process.cpu_times()[:2]) for process in web)
            for seed in range(STUDENTS):
                with closing((student := Student(site, large, seed)).client):
                    for _ in range(BALLOTS):
                        student.vote()
            used = sum(sum(process.cpu_times()[:2]) for process in web) - before
            delays = []

            def vote_in_the_small_study() -> bool:
                Student(site, small).vote()
                delays.append(seconds(partial(site.await_rankings, "small")))
                return not site.get("status")["stale_jobs"]

            again = seconds(lambda: wait_for(vote_in_the_small_study, 3600, pause=10))
            return {
                "CPU for a ballot, ms": round(1000 * used / (STUDENTS * BALLOTS), 2),
                "First rankings, s": round(first),
                "Rankings after 1,000 more ballots, s": round(again),
                "Meanwhile the small study's, worst, s": round(max(delays), 1),
                "Worker's peak, MB": max(map(peak_megabytes, workers)),
            }
