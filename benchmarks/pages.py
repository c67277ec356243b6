"""What needs a running site and its workers, by language and texts: seconds (CPU seconds) and peak
memory, of the web process or else of the workers. `course` has the other pages."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import psutil

from benchmarks.documents import write_pdfs
from benchmarks.measure import Cost, measure_sumvote
from benchmarks.researcher import Researcher, peak_megabytes, processes_of
from benchmarks.samples import long_text, prose, sample_texts
from benchmarks.site import Site
from benchmarks.tables import by_language_and_size
from benchmarks.waiting import seconds, wait_for
from summarizer import Text, write_corpus

STUDY, API = "/studies/class/", "/api/studies/class/"


def run(corpora: Path, *chosen: str) -> None:
    by_language_and_size(partial(_measure, corpora), chosen)


def _measure(corpora: Path, language: str, size: int) -> Iterator[tuple[str, object]]:
    *texts, first, second, third = sample_texts(corpora, language, size + 3)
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
            yield "Overview, the first view", _cost(web, partial(researcher.download, STUDY))
            model = partial(researcher.download, f"{API}model?genre=news")
            yield "API: a saved model", _cost(workers, model)
            report = ["report", "--study", "class", "--output", site.folder / "report.html"]
            yield "`report`", measure_sumvote(*report, environment=site.environment)
            scores = ["export", "--study", "class", "--format", "scores-parquet", "--output"]
            scores.append(f"{folder}/scores.parquet")
            yield "`export` scores-parquet", measure_sumvote(*scores, environment=site.environment)
            pasted = {"first": first, "next": second}
            pasted["5,000 sentences"] = long_text(corpora, language)
            for name, text in pasted.items():
                yield f"Pasted text: {name}", _cost(workers, partial(_summarize, researcher, text))
            yield "API: a summary", _cost(workers, partial(_ask, researcher, third))
            write_pdfs(texts[::50], pdfs := site.folder / "pdf.zip")
            upload = partial(researcher.upload, "printed", pdfs)
            yield "Upload: a fiftieth of the texts as PDFs", _cost(workers, upload)


def _cost(processes: list[psutil.Process], action: Callable[[], object]) -> Cost:
    def used() -> tuple[float, int]:
        return sum(sum(p.cpu_times()[:4]) for p in processes), max(map(peak_megabytes, processes))

    before, _peak = used()
    taken = seconds(action)
    after, peak = used()
    return Cost(taken, after - before, peak)


def _ask(researcher: Researcher, text: Text) -> None:
    url = f"{researcher.site.url}{API}summaries"
    answer = researcher.post(url, json={"text": prose(text), "genre": "news", "wait": True})
    researcher.await_task(f"{url}/{answer.json()['id']}")


def _summarize(researcher: Researcher, text: Text) -> None:
    """Paste a text into the page, and fetch the page again as its script would."""
    fields: dict[str, object] = {"text": prose(text), "genre": "news", "method": "crowd"}
    page = researcher.submit(f"{STUDY}summaries/", fields)
    while "data-hurry" in page.text:
        time.sleep(0.25)
        page = researcher.get(page.url)
    researcher.await_task(page.url.replace("/studies/", "/api/studies/").rstrip("/"))
