"""A running site's pages and API, by language and texts. Memory is the peak of the one web
process, or of the worker for what it does."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil

from benchmarks.measure import Cost, measure_sumvote
from benchmarks.researcher import Researcher, peak_megabytes, processes_of
from benchmarks.samples import long_text, prose, sample_texts, with_simulated_ballots
from benchmarks.site import Site
from benchmarks.tables import by_language_and_size
from benchmarks.waiting import seconds, wait_for
from summarizer import Text, write_corpus

STUDY, API = "/studies/class/", "/api/studies/class/"
PAGES = {
    "Overview": STUDY,
    "Overview, searched and sorted": f"{STUDY}?search=1&order=agreement",
    "Distribution": f"{STUDY}distribution/",
    "A text": f"{STUDY}texts/1/?sentence=1",
    "Projector": f"{STUDY}projector/?reveal",
    "Students": f"{STUDY}students/",
    "A student": f"{STUDY}students/1/",
    "Texts": f"{STUDY}texts/",
    "Settings": f"{STUDY}settings/",
    "API: DOV": f"{API}dov",
    "API: texts": f"{API}texts",
    "API: a ranking": f"{API}texts/1/ranking",
}
DOWNLOADS = {
    "Report": f"{STUDY}report.html",
    "Export: jsonl": f"{API}export",
    "Export: summaries": f"{API}export?format=summaries",
}


def run(corpora: Path) -> None:
    by_language_and_size(partial(_measure, corpora))


def _measure(corpora: Path, language: str, size: int) -> Iterator[tuple[str, object]]:
    *texts, first, second = sample_texts(corpora, language, size + 2)
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        write_corpus(texts, corpus := site.folder / "texts.jsonl")
        assert site.token  # sets the data folder up
        start = time.perf_counter()
        with site.serving():
            yield "`serve`, until it answers", f"{time.perf_counter() - start:.2f} s"
        with site.serving("--processes", "1") as server, Researcher(site) as researcher:
            wait_for((site.folder / "data/worker.alive").exists)
            web, workers = processes_of(server.pid)
            yield "Upload: jsonl", _cost(workers, partial(researcher.upload, "class", corpus))
            yield "First rankings", _cost(workers, partial(site.await_rankings, "class"))
            for name, path in PAGES.items():
                yield name, _cost(web, partial(researcher.download, path), times=5)
            for name, path in DOWNLOADS.items():
                yield name, _cost(workers, partial(researcher.download, path))
            report = ["report", "--study", "class", "--output", site.folder / "report.html"]
            yield "`report`", measure_sumvote(*report, environment=site.environment)
            long = long_text(corpora, language)
            pasted = {"first": first, "next": second, "5,000 sentences": long}
            for name, text in pasted.items():
                yield f"Pasted text: {name}", _cost(workers, partial(_summarize, researcher, text))
            write_corpus(with_simulated_ballots([replace(long, genre="long")]), corpus)
            researcher.upload("class", corpus)
            site.await_rankings("class")
            page = partial(researcher.download, f"{STUDY}texts/{size + 1}/")
            yield "A text of 5,000 sentences", _cost(web, page)


def _cost(processes: list[psutil.Process], action: Callable[[], object], times: int = 1) -> Cost:
    def used() -> tuple[float, int]:
        return sum(sum(p.cpu_times()[:2]) for p in processes), max(map(peak_megabytes, processes))

    before, _peak = used()
    taken = statistics.median(seconds(action) for _ in range(times))
    after, peak = used()
    return Cost(taken, (after - before) / times, peak)


def _summarize(researcher: Researcher, text: Text) -> None:
    """Paste a text into the page, and fetch the page again as its script would."""
    fields: dict[str, object] = {"text": prose(text), "genre": "news", "method": "crowd"}
    page = researcher.submit(f"{STUDY}summaries/", fields)
    while "data-hurry" in page.text:
        time.sleep(0.25)
        page = researcher.get(page.url)
    researcher.await_task(page.url.replace("/studies/", "/api/studies/").rstrip("/"))
