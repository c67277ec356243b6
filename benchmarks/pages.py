"""The researcher's pages and the commands, on ja-livedoor's texts with 7 simulated ballots each."""

import statistics
import tempfile
from functools import partial
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from benchmarks.loop import seconds
from benchmarks.samples import japanese_texts, with_simulated_ballots
from benchmarks.site import Site
from benchmarks.tables import header, row
from benchmarks.waiting import wait_for
from summarizer import write_corpus

SIZES = (25, 3334)  # texts in each of three genres
PAGES = {
    "Overview": "",
    "Overview, searched and sorted": "?search=%E4%BA%BA&order=agreement",
    "Distribution": "distribution/",
    "Distribution, relative": "distribution/?view=relative",
    "A text": "texts/1/?sentence=1",
    "Projector": "projector/?reveal",
    "Students": "students/",
    "Texts": "texts/",
}


def run(corpora: Path) -> None:
    results = [_measure(corpora, per_genre) for per_genre in SIZES]
    header("Seconds", *(f"{3 * per_genre:,} texts" for per_genre in SIZES))
    for measure in results[0]:
        row(measure, *(f"{result[measure]:.2f}" for result in results))


def _measure(corpora: Path, per_genre: int) -> dict[str, float]:
    """A large study's pages are timed while its first rankings are still being made."""
    with tempfile.TemporaryDirectory() as folder:
        site, corpus = Site(Path(folder)), Path(folder, "texts.jsonl")
        write_corpus(with_simulated_ballots(japanese_texts(corpora, per_genre)), corpus)
        result = {"`import`": seconds(lambda: site.add_study("class", corpus))}
        for name in ("jsonl", "xlsx", "votes-csv", "arff", "release"):
            command = ["export", "--study", "class", "--format", name, "--output", f"{folder}/out"]
            result[f"`export --format {name}`"] = seconds(partial(site.run, *command))
        result["`backup`"] = seconds(partial(site.run, "backup", "--output", f"{folder}/out"))
        with site.serving():
            if per_genre == SIZES[0]:
                wait_for(lambda: site.is_current("class"))
            browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
            browser.open(site.run("signin").strip())
            for name, path in PAGES.items():
                fetch = partial(browser.open, f"{site.url}/studies/class/{path}")
                result[name] = statistics.median(seconds(fetch) for _ in range(5))
    return result
