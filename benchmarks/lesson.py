"""A lesson: 500 simulated phones wait for 10 s, follow a start, vote within 10 s and follow the
reveal. Each asks what the voting page asks, when the page would. CPU is that of the whole site."""

import asyncio
import json
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import psutil

from benchmarks.samples import sample_texts
from benchmarks.services import AVAILABLE, Services, running_services
from benchmarks.site import AnswerError, Client, Site, favouring
from benchmarks.tables import header, row
from summarizer import write_corpus

PHONES, PULSE_SECONDS, WAITING_SECONDS, VOTING_SECONDS = 500, 1, 10, 10
ROUNDS = "/api/studies/class/rounds"


def run(corpora: Path) -> None:
    header(
        "Database",
        "Waiting, cores",
        "Last to show the start, s",
        "p95, ms",
        "Last to show the reveal, s",
        "p95, ms",
    )
    row("SQLite", *_measure(corpora, None))
    if AVAILABLE:
        with running_services() as services:
            row("PostgreSQL", *_measure(corpora, services))


def _measure(corpora: Path, services: Services | None) -> list[object]:
    """The texts have their ballots already, so the phones have nothing to do but wait."""
    with tempfile.TemporaryDirectory() as folder:
        site, corpus = Site(Path(folder), services), Path(folder, "texts.jsonl")
        write_corpus(sample_texts(corpora, "ja", 30), corpus)
        code = site.add_study("class", corpus, "--ballots-per-text", 1)
        with site.serving() as server:
            site.await_rankings("class")
            return asyncio.run(_hold_lesson(site, code, psutil.Process(server.pid)))


class Phone:
    """One kept-alive connection. A thread for each would take the cores that the site needs."""

    def __init__(self, seed: int, latencies: list[float]) -> None:
        self.rng, self.latencies, self.token = random.Random(seed), latencies, ""
        self.work: dict[str, Any] = {}
        self.shown_at = 0.0
        self.line = asyncio.Lock()

    async def join(self, port: int, code: str) -> None:
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        self.work = await self.request("POST", "join", {"code": code})
        self.token, self.stamp = self.work["token"], self.work["pulse"]

    async def request(self, method: str, path: str, body: object = None) -> Any:
        content = json.dumps(body) if body else ""
        head = f"{method} /api/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        head += f"Authorization: Bearer {self.token}\r\n"
        head += f"Content-Length: {len(content)}\r\n" if content else ""
        async with self.line:
            start = time.perf_counter()
            self.writer.write(f"{head}\r\n{content}".encode())
            headers = (await self.reader.readuntil(b"\r\n\r\n")).lower()
            length = int(headers.partition(b"content-length:")[2].split()[0])
            answer = await self.reader.readexactly(length)
            self.latencies.append(time.perf_counter() - start)
        if (status := int(headers.split()[1])) != 200:
            raise AnswerError(status, f"{method} {path}", answer[:300])
        return json.loads(answer)

    async def follow(self, key: str) -> None:
        await asyncio.sleep(self.rng.uniform(0, PULSE_SECONDS))
        while True:
            polled = time.perf_counter()
            if (await self.request("GET", f"pulse/{key}"))["rounds"] != self.stamp:
                self.work = await self.request("GET", "next?begun=0&seen=0")
                self.stamp, self.shown_at = self.work["pulse"], time.perf_counter()
            await asyncio.sleep(polled + PULSE_SECONDS - time.perf_counter())

    async def vote(self) -> None:
        await asyncio.sleep(self.rng.uniform(0, VOTING_SECONDS))
        text = self.work["text"]
        picks = favouring(2, sum(map(len, text["paragraphs"])), text["min_picks"], self.rng)
        self.work = await self.request("PUT", f"ballots/{text['id']}", {"positions": picks})


async def _hold_lesson(site: Site, code: str, server: psutil.Process) -> list[object]:
    latencies = list[float]()
    phones = [Phone(seed, latencies) for seed in range(PHONES)]
    text = site.results("class", "texts")[0]["id"]
    for phone in phones:
        await phone.join(site.port, code)
    key = (await phones[0].request("GET", "student"))["study"]

    async def announce(path: str, body: object, shows: Callable[[Any], object]) -> tuple[Any, ...]:
        """Return the answer, the time from the click to the last phone, and the p95 meanwhile."""
        latencies.clear()
        start = time.perf_counter()
        with closing(Client(site.port, site.token)) as teacher:
            answer = await asyncio.to_thread(teacher.request, "POST", path, body)
        async with asyncio.timeout(30):
            while not all(shows(phone.work) for phone in phones):
                await asyncio.sleep(0.05)
        last = max(phone.shown_at for phone in phones) - start
        return answer, f"{last:.2f}", round(1000 * statistics.quantiles(latencies, n=20)[-1])

    async with asyncio.TaskGroup() as tasks:  # any failed request ends the benchmark
        following = [tasks.create_task(phone.follow(key)) for phone in phones]
        await asyncio.sleep(2 * PULSE_SECONDS)
        before = _cpu_seconds(server)
        await asyncio.sleep(WAITING_SECONDS)
        cores = (_cpu_seconds(server) - before) / WAITING_SECONDS
        body = {"texts": [text], "lesson": True}
        lesson, *started = await announce(ROUNDS, body, lambda work: work["text"])
        await asyncio.gather(*(phone.vote() for phone in phones))
        reveal = f"{ROUNDS}/{lesson['id']}/reveal"
        _, *revealed = await announce(reveal, None, lambda work: work.get("comparison"))
        for task in following:
            task.cancel()
    for phone in phones:
        phone.writer.close()
    if {phone.work["comparison"][0]["ballots"] for phone in phones} != {PHONES}:
        raise RuntimeError("The reveal does not hold the ballots that were sent.")
    return [f"{cores:.2f}", *started, *revealed]


def _cpu_seconds(server: psutil.Process) -> float:
    return sum(sum(one.cpu_times()[:2]) for one in [server, *server.children(recursive=True)])
