"""A real site in a folder of its own, and simulated students who vote on it over HTTP."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import quote

from benchmarks.services import Services, free_port
from benchmarks.waiting import wait_for

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"


class Site:
    def __init__(self, folder: Path, services: Services | None = None) -> None:
        """Without services it uses SQLite. It never uses the caller's own database."""
        self.folder, self.port = folder, free_port()
        self.command = [sys.executable, str(MANAGE)]
        self.environment = {
            **{name: value for name, value in os.environ.items() if "SUMVOTE_" not in name},
            **(services.for_new_site() if services else {"DATABASE_URL": "", "REDIS_URL": ""}),
            "SUMVOTE_DATA": str(folder / "data"),
        }
        self.url = f"http://127.0.0.1:{self.port}"

    def attempt(self, *arguments: object, stdin: str = "") -> subprocess.CompletedProcess[str]:
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, input=stdin, capture_output=True, encoding="utf-8"
        )

    def run(self, *arguments: object, stdin: str = "") -> str:
        """Run a command that must succeed, and return its output."""
        done = self.attempt(*arguments, stdin=stdin)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return done.stdout

    def add_study(self, name: str, corpus: Path, *options: object) -> str:
        """Import a corpus and return the join code."""
        imported = json.loads(self.run("import", corpus, "--study", name, "--json", *options))
        return str(imported["join_code"])

    @contextmanager
    def running(self, command: str, *options: str) -> Iterator[subprocess.Popen[bytes]]:
        """Run a command in a process group of its own, which is killed after the block."""
        with (self.folder / f"{command}.log").open("wb") as log:
            process = subprocess.Popen(
                [*self.command, command, *options],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    @contextmanager
    def serving(self, *options: str) -> Iterator[subprocess.Popen[bytes]]:
        with self.running("serve", *options, "--port", str(self.port)) as server:
            wait_for(lambda: "sign-in" in self.log or server.poll() is not None, pause=0.02)
            if server.poll() is not None:
                raise RuntimeError(self.log)
            yield server

    @property
    def log(self) -> str:
        return (self.folder / "serve.log").read_text()

    @cached_property
    def token(self) -> str:
        return self.run("token").strip()

    def get(self, path: str) -> Any:
        """Ask the API as the administrator."""
        with closing(Client(self.port, self.token)) as client:
            return client.request("GET", f"/api/{path}")

    def results(self, study: str, path: str) -> Any:
        return self.get(f"studies/{quote(study)}/{path}")

    def ballots(self, study: str) -> int:
        return sum(genre["ballots"] for genre in self.results(study, "dov").values())

    def await_rankings(self, study: str) -> None:
        """Ask seldom enough that asking about a large study takes no core from the worker."""
        deadline = time.monotonic() + 3600
        while (start := time.monotonic()) < deadline:
            if self.is_current(study):
                return
            time.sleep(10 * (time.monotonic() - start))
        raise TimeoutError(f"the rankings of {study} are still stale")

    def is_current(self, study: str, method: str | None = None) -> bool:
        stale = {name for genre in self.results(study, "dov").values() for name in genre["stale"]}
        return method not in stale if method else not stale


class AnswerError(Exception):
    """The status, the request and the content of an answer other than 200."""


class Client(HTTPConnection):
    def __init__(self, port: int, token: str = "") -> None:
        super().__init__("127.0.0.1", port, timeout=60)
        self.token = token

    def request(self, method: str, path: str, body: object = None) -> Any:  # type: ignore[override]
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        super().request(method, path, json.dumps(body).encode() if body else None, headers)
        response = self.getresponse()
        content = response.read()
        if response.status != 200:
            raise AnswerError(response.status, f"{method} {path}", content[:300])
        return json.loads(content)


def favouring(position: int, length: int, picks: int, rng: random.Random) -> list[int]:
    """Return a ballot that nearly always holds `position`, and is otherwise random."""
    order = rng.sample(range(length), length)
    if rng.random() < 0.9:
        order.sort(key=lambda other: other != position)
    return sorted(order[:picks])


class Student:
    """Joins at once, and favours the third sentence."""

    def __init__(self, site: Site, code: str, seed: int = 0) -> None:
        self.client, self.rng = Client(site.port), random.Random(seed)
        joined = self.client.request("POST", "/api/join", {"code": code})
        self.client.token, self.text = joined["token"], joined["text"]
        self.name: str = joined["student"]
        self.sent: dict[int, list[int]] = {}

    def wait(self) -> bool:
        """Wait while others hold the remaining texts, and say whether one came."""
        while (work := self.client.request("GET", "/api/next"))["status"] == "waiting":
            time.sleep(0.2)
        self.text = work["text"]
        return self.text is not None

    def vote(self) -> None:
        text_id, length = self.text["id"], sum(map(len, self.text["paragraphs"]))
        picks = favouring(2, length, self.text["min_picks"], self.rng)
        answer = self.client.request("PUT", f"/api/ballots/{text_id}", {"positions": picks})
        self.sent[text_id], self.text = picks, answer["text"]


def hold_class(site: Site, code: str, size: int) -> list[Student]:
    """Have students join at once and vote without pause until no text is left for them."""

    def attend(seed: int) -> Student:
        student = Student(site, code, seed)
        with closing(student.client):
            while student.text:
                student.vote()
        return student

    with ThreadPoolExecutor(size) as pool:
        return list(pool.map(attend, range(size)))
