"""A lecture hall: 500 simulated students join within 10 s and then vote every 2 to 6 s for a
minute, with 5 dashboards open and 10,000 texts being imported."""

import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from benchmarks.researcher import Researcher
from benchmarks.samples import sample_texts
from benchmarks.services import AVAILABLE, Services, running_services
from benchmarks.site import Site, Student
from benchmarks.tables import header, row
from benchmarks.waiting import seconds
from summarizer import write_corpus

STUDENTS, JOINING, SECONDS = 500, 10, 70
DASHBOARDS = ("", "", "distribution/", "projector/?reveal", "texts/1/")


def run(corpora: Path) -> None:
    header("Database", "Requests", "Median, ms", "p95, ms", "Worst, ms", "Import, s")
    row("SQLite", *_measure(corpora, None))
    if AVAILABLE:
        with running_services() as services:
            row("PostgreSQL", *_measure(corpora, services))


def _measure(corpora: Path, services: Services | None) -> list[int]:
    """Any failed request ends the benchmark."""
    texts, latencies = sample_texts(corpora, "ja", 10_750), list[float]()
    with tempfile.TemporaryDirectory() as folder:
        site, corpus = Site(Path(folder), services), Path(folder, "texts.jsonl")
        write_corpus(texts[:750], corpus)
        code = site.add_study("class", corpus, "--ballots-per-text", 100)
        write_corpus(texts[750:], corpus)

        def attend(seed: int) -> int:
            rng = random.Random(seed)
            time.sleep(rng.uniform(0, JOINING))
            start, student = time.perf_counter(), Student(site, code, seed)
            latencies.append(time.perf_counter() - start)
            with closing(student.client):
                while time.perf_counter() < end:
                    time.sleep(rng.uniform(2, 6))
                    latencies.append(seconds(student.vote))
            return len(student.sent)

        def watch(researcher: Researcher, page: str) -> None:
            etag = ""
            while time.perf_counter() < end:
                url = f"{site.url}/studies/class/{page}"
                etag = researcher.get(url, headers={"If-None-Match": etag}).headers["ETag"]
                time.sleep(1)

        with site.serving(), ThreadPoolExecutor(STUDENTS + 6) as pool:
            site.await_rankings("class")
            uploader, *watchers = (Researcher(site) for _ in range(6))
            end = time.perf_counter() + SECONDS
            importing = pool.submit(seconds, lambda: uploader.upload("large", corpus))
            watching = pool.map(watch, watchers, DASHBOARDS)
            sent = sum(pool.map(attend, range(STUDENTS)))
            list(watching)
            if site.ballots("class") != 7 * 750 + sent:
                raise RuntimeError("The site does not hold the ballots that were sent.")
            imported = importing.result()
    spread = statistics.median(latencies), statistics.quantiles(latencies, n=20)[-1], max(latencies)
    return [len(latencies), *(round(1000 * taken) for taken in spread), round(imported)]
