"""How long small work waits beside other work, and what a second worker gains."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil

from benchmarks.researcher import Researcher
from benchmarks.samples import prose, sample_texts
from benchmarks.site import Site, Student
from benchmarks.tables import header, row
from benchmarks.waiting import seconds, wait_for
from summarizer import Text, write_corpus

SHORT: dict[str, object] = {"methods": ["bse"], "folds": 2}
PAPERS: dict[str, object] = {"methods": ["bse", "bic", "mc"], "draws": 10_000}


def run(corpora: Path) -> None:
    texts = sample_texts(corpora, "ja", 1000)
    header("Wait, s", "Alone", "Beside the other work", "Ratio")
    for name, alone, beside in _waits(texts):
        row(name, f"{alone:.3g}", f"{beside:.3g}", f"{beside / alone:.1f}")
    one, two = (_experiment_seconds(texts[:75], workers) for workers in (1, 2))
    header("Experiment on one single-threaded worker, s", "On two", "Ratio")
    row(f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}")


def _waits(texts: list[Text]) -> Iterator[tuple[str, float, float]]:
    with _site() as site:
        code = _add(site, "class", texts[:75])
        for name in ("twin-1", "twin-2", "busy"):
            _add(site, name, texts[:75])
        with site.serving() as server, Researcher(site) as researcher:
            wait_for(lambda: site.get("status")["ok"] and not site.get("status")["stale_jobs"], 600)
            family = psutil.Process(server.pid).children(recursive=True)
            idle = sum(p.memory_info().rss for p in [psutil.Process(server.pid), *family]) >> 20
            ranked = partial(_ranking_seconds, site, code)
            short = partial(_run_experiment, researcher, "class", SHORT)
            alone, short_alone, ballot_alone = ranked(), _median(short), _ballot_seconds(site, code)

            site.await_rankings("class")
            long = _start_experiment(researcher, "busy", {"methods": ["mc"], "draws": 100_000})
            time.sleep(5)
            yield "A short experiment, beside a long one", short_alone, _median(short)
            twins = [
                _start_experiment(researcher, f"twin-{n}", PAPERS | {"folds": 5}) for n in (1, 2)
            ]
            start, done = time.perf_counter(), list[float]()
            for page in twins:
                _await_page(researcher, page)
                done.append(time.perf_counter() - start)
            yield "Two equal experiments: the first to finish, and the second", done[0], done[1]
            yield "Rankings, beside a long experiment", alone, ranked()
            researcher.submit(f"/studies/busy/tasks/{long.split('/')[-2]}/cancel/", {})

            for text in texts[:45]:  # each is in the study, and so trains a model of its own
                body = {"text": prose(text), "language": "ja", "genre": text.genre}
                researcher.post(f"{site.url}/api/studies/busy/summaries", json=body)
            yield "Rankings, behind 45 summaries", alone, ranked()
            wait_for(lambda: not site.get("status")["unfinished_tasks"], 600, pause=1)

            _add(site, "many", [replace(t, genre=str(n // 2)) for n, t in enumerate(texts)])
            start = time.perf_counter()
            yield "A ballot, while 500 genres retrain", ballot_alone, _ballot_seconds(site, code)
            yield "Rankings, while 500 genres retrain", alone, ranked()
            wait_for(lambda: not site.get("status")["stale_jobs"], 3600, pause=2)
            taken = time.perf_counter() - start
    print(f"\n500 genres of 2 texts were ranked in {taken:.0f} s. The idle site took {idle} MB.\n")


def _experiment_seconds(texts: list[Text], workers: int) -> float:
    with _site() as site, ExitStack() as stack:
        site.environment["OMP_NUM_THREADS"] = "1"
        _add(site, "class", texts)
        stack.enter_context(site.serving("--no-worker"))
        for _ in range(workers):
            stack.enter_context(site.running("worker"))
        wait_for(lambda: len(site.get("status")["workers"]) == 2 * workers)
        site.await_rankings("class")
        return _run_experiment(Researcher(site), "class", PAPERS)


@contextmanager
def _site() -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder:
        yield Site(Path(folder))


def _add(site: Site, name: str, texts: list[Text]) -> str:
    write_corpus(texts, corpus := site.folder / "texts.jsonl")
    return site.add_study(name, corpus, "--ballots-per-text", 100)


def _median(measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(3))


def _ballot_seconds(site: Site, code: str) -> float:
    """The median ballot, over some six seconds."""
    taken = []
    with closing((student := Student(site, code)).client):
        for _ in range(60):
            time.sleep(0.1)
            taken.append(seconds(student.vote))
    return statistics.median(taken)


def _ranking_seconds(site: Site, code: str) -> float:
    """Time one ballot until its genre's rankings are current."""
    site.await_rankings("class")
    with closing((student := Student(site, code)).client):
        student.vote()
    return seconds(partial(site.await_rankings, "class"))


def _start_experiment(researcher: Researcher, study: str, settings: dict[str, object]) -> str:
    fields = {"lambdas": "5", "seed": 0, **settings}
    return researcher.submit(f"/studies/{study}/experiments/", fields).url


def _await_page(researcher: Researcher, page: str) -> None:
    start = time.perf_counter()
    while "data-hurry" in (shown := researcher.get(page).text):
        time.sleep(0.05 + (time.perf_counter() - start) / 50)
    if "data-figure" not in shown:
        raise RuntimeError("The experiment gave no result.")


def _run_experiment(researcher: Researcher, study: str, settings: dict[str, object]) -> float:
    return seconds(lambda: _await_page(researcher, _start_experiment(researcher, study, settings)))
