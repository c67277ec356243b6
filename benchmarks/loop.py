"""A class of 112 simulated students on ja-livedoor, voting at once over HTTP without pause."""

import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.samples import japanese_texts
from benchmarks.site import Site, Student, hold_class
from benchmarks.tables import header, row
from benchmarks.waiting import seconds, wait_for
from summarizer import write_corpus


def run(corpora: Path) -> None:
    sizes = (25, 250)
    results = [_measure(corpora, per_genre) for per_genre in sizes]
    header("", *(f"{3 * per_genre} texts" for per_genre in sizes))
    for measure in results[0]:
        row(measure, *(f"{result[measure]:.3g}" for result in results))


def _measure(corpora: Path, per_genre: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        site, corpus = Site(Path(folder)), Path(folder, "texts.jsonl")
        write_corpus(japanese_texts(corpora, per_genre), corpus)
        code = site.add_study("class", corpus)
        with site.serving():
            wait_for(lambda: site.is_current("class"))
            voting = seconds(lambda: hold_class(site, code, 112))
            rate = {"Ballots a second, retraining on": 3 * per_genre * 7 / voting}
            site.add_study("class", corpus, "--ballots-per-text", 8)
            return rate | _delays(site, code)


def _delays(site: Site, code: str) -> dict[str, float]:
    """Time one more ballot until every ranking of each method is current: the worst of five."""
    delays = {"mc": 0.0, "crowd": 0.0}
    for _ in range(5):
        wait_for(lambda: site.is_current("class"), 600)
        Student(site, code).vote()
        start = time.perf_counter()
        for method in delays:
            wait_for(partial(site.is_current, "class", method), 600, pause=0.03)
            delays[method] = max(delays[method], time.perf_counter() - start)
    return {f"Ballot to current `{method}`, s": delay for method, delay in delays.items()}
