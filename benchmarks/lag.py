"""Under steady simulated voting: from a ballot's answer until rankings that include it are served.

The texts are Japanese, and start with 7 simulated ballots each. `ONLY=lag:150` runs one row.
"""

import sqlite3
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.researcher import peak_megabytes, processes_of
from benchmarks.samples import sample_texts
from benchmarks.site import Site, Student
from benchmarks.tables import header, row
from benchmarks.waiting import seconds, wait_for
from summarizer import Text, write_corpus

# The API says only whether a ranking is current, which under steady voting it never is. A job
# records its revision once the last of its rankings is served, so this errs on the slow side.
SERVED = """
    SELECT genre_id, min(revision) FROM annotator_job WHERE kind = 'rankings'
    GROUP BY genre_id HAVING count(*) = 2
"""
REVISION = """
    SELECT genre_id, revision FROM annotator_text
    JOIN annotator_genre ON annotator_genre.id = genre_id WHERE annotator_text.id = ?
"""
STALE = f"""
    SELECT count(*) FROM annotator_genre LEFT JOIN ({SERVED}) ON genre_id = id
    WHERE coalesce("min(revision)", 0) < revision
"""


class Load(NamedTuple):
    title: str
    texts: int  # in each study
    rate: float  # ballots a second, in all
    seconds: int
    studies: int = 1
    genres: int = 3


LOADS = {
    "estimate": Load("A text's best estimate, 150 texts", 150, 8, 20),
    "150": Load("Both models, 150 texts in three genres", 150, 8, 40),
    "750": Load("Both models, 750 texts in three genres", 750, 2, 60),
    "10000": Load("Both models, one genre of 10,000 texts", 10_000, 2, 150, genres=1),
    "studies": Load("Both models, 30 studies of 75 texts", 75, 10, 30, studies=30),
}


def run(corpora: Path, *names: str) -> None:
    if unknown := set(names) - set(LOADS):
        raise SystemExit(f"there is no row {', '.join(unknown)}; choose from {', '.join(LOADS)}")
    lags = ("Median, s", "p95, s")
    header("", "Ballots a second", *lags, "First rankings, s", "Worker's peak, MB")
    for name in names or LOADS:
        load = LOADS[name]
        row(load.title, load.rate, *_measure(corpora, load, name == "estimate"))


def _measure(corpora: Path, load: Load, estimate: bool) -> list[object]:
    texts = sample_texts(corpora, "ja", load.texts * load.studies)
    if load.genres == 1:
        texts = [replace(text, genre="all") for text in texts]
    with tempfile.TemporaryDirectory() as folder:
        site, corpus, codes = Site(Path(folder)), Path(folder, "texts.jsonl"), []
        for number in range(load.studies):
            write_corpus(texts[number * load.texts : (number + 1) * load.texts], corpus)
            codes.append(site.add_study(f"study-{number}", corpus, "--ballots-per-text", 100))
        (file,) = Path(folder, "data").glob("*.sqlite3")
        with site.serving() as server, closing(sqlite3.connect(file)) as database:
            first = seconds(
                lambda: wait_for(lambda: database.execute(STALE).fetchall() == [(0,)], 3600)
            )
            voters = _voters(site, codes)
            lags = (
                _estimate_lags(site, voters, load, texts)
                if estimate
                else _model_lags(database, voters, load)
            )
            peak = max(map(peak_megabytes, processes_of(server.pid)[1]))
    return [*(f"{lag:.3g}" for lag in np.percentile(lags, [50, 95])), round(first), peak]


def _voters(site: Site, codes: list[str]) -> Iterator[Student]:
    """Yield a student of each study in turn. Each casts one ballot."""
    for seed, code in zip(count(), cycle(codes)):
        with closing((student := Student(site, code, seed)).client):
            yield student


def _model_lags(database: sqlite3.Connection, voters: Iterator[Student], load: Load) -> list[float]:
    """Voting goes on until the last of the timed ballots is served."""
    timed, start, lags = round(load.rate * load.seconds), time.monotonic(), list[float]()
    unserved: dict[int, deque[tuple[int, float]]] = {}  # by genre: a revision, and its time
    for cast in count():
        while True:
            for genre, served in database.execute(SERVED).fetchall():
                while (ballots := unserved.get(genre)) and ballots[0][0] <= served:
                    lags.append(time.monotonic() - ballots.popleft()[1])
            if (pause := start + cast / load.rate - time.monotonic()) <= 0:
                break
            time.sleep(min(pause, 0.05))
        if len(lags) == timed:
            break
        if time.monotonic() > start + 1800:
            raise TimeoutError("the rankings are still stale")
        text_id = (student := next(voters)).text["id"]
        student.vote()
        if cast < timed:
            answered = time.monotonic()
            ((genre, revision),) = database.execute(REVISION, [text_id]).fetchall()
            unserved.setdefault(genre, deque()).append((revision, answered))
    return lags


def _estimate_lags(
    site: Site, voters: Iterator[Student], load: Load, texts: list[Text]
) -> list[float]:
    listed, by_key = site.results("study-0", "texts"), {text.id: text for text in texts}
    ballots = {found["id"]: list(by_key[found["key"]].ballots.values()) for found in listed}

    def is_counted(text_id: int) -> bool:
        """The mean moves from the prediction p in proportion to votes − ballots × p."""
        ranking = site.results("study-0", f"texts/{text_id}/ranking?method=crowd")
        predicted, cast = np.array(ranking["scores"]), ballots[text_id]
        votes = np.bincount(np.concatenate(cast), minlength=len(predicted))
        surplus = votes - len(cast) * predicted
        moved = ranking["posterior"]["mean"] - predicted
        return np.allclose(moved / np.linalg.norm(moved), surplus / np.linalg.norm(surplus))

    def lag(student: Student) -> float:
        text_id = student.text["id"]
        student.vote()
        ballots[text_id].append(student.sent[text_id])
        return seconds(lambda: wait_for(lambda: is_counted(text_id), pause=0.05))

    start, lags = time.monotonic(), []
    for cast in range(round(load.rate * load.seconds)):
        time.sleep(max(start + cast / load.rate - time.monotonic(), 0))
        lags.append(lag(next(voters)))
    return lags
