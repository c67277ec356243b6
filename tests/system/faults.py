"""A class that keeps voting through a fault, and a disk that can be filled."""

import errno
import json
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from shutil import which

import psutil
import pytest

from benchmarks.site import AnswerError, Student, favouring
from benchmarks.waiting import wait_for
from summarizer import write_corpus
from tests.samples import make_text

TEXTS = [make_text(12, seed=n, genre=f"genre {n % 2}") for n in range(10)]


def open_class(site):
    write_corpus(TEXTS, site.folder / "texts.jsonl")
    return site.add_study("class", site.folder / "texts.jsonl", "--ballots-per-text", 10_000)


def child_of(server, word):
    return next(p for p in psutil.Process(server.pid).children() if word in p.cmdline())


def ask(site, method, path, body=None, **headers):
    """Make one request, and return the answer with its `content`. An iterator is sent chunked."""
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=20)) as client:
        client.request(method, path, body, headers)
        response = client.getresponse()
        response.content = response.read()
        return response


class Voting:
    """Like the page, a student sends a ballot until it is acknowledged, and then never again."""

    def __init__(self, site, code):
        self.site, self.code = site, code
        self.acknowledged, self.failures = {}, []
        self.ended = threading.Event()

    def attend(self, seed):
        while not self.ended.is_set():
            student = self.insist(Student, self.site, self.code, seed)
            with closing(student.client):
                while student.text and not self.ended.wait(0.2):
                    text_id, picks = student.text["id"], favouring(2, 12, 2, student.rng)
                    student.text = self.insist(self.put, student, text_id, picks)["text"]
                    self.acknowledged[student.name, text_id] = picks

    def put(self, student, text_id, picks):
        try:
            return student.client.request("PUT", f"/api/ballots/{text_id}", {"positions": picks})
        except (OSError, HTTPException):
            student.client.close()
            raise

    def insist(self, action, *arguments):
        deadline = time.monotonic() + 60
        while True:
            try:
                return action(*arguments)
            except (OSError, HTTPException, AnswerError) as error:
                unexpected = isinstance(error, AnswerError) and error.args[0] != 503
                if unexpected or time.monotonic() > deadline:
                    raise
                self.failures.append(error)
                time.sleep(0.1)

    def goes_on(self):
        goal = len(self.acknowledged) + 20
        wait_for(lambda: len(self.acknowledged) >= goal, 60)

    def stored(self):
        ids = {text["key"]: text["id"] for text in self.site.results("class", "texts")}
        texts = map(json.loads, self.site.run("export", "--study", "class").splitlines())
        return {(who, ids[t["id"]]): picks for t in texts for who, picks in t["ballots"].items()}


@contextmanager
def voting(site, code):
    """Vote before, during and after the block. Then check the ballots, and wait for rankings."""
    class_ = Voting(site, code)
    site.token  # noqa: B018  (made while the database works)
    with ThreadPoolExecutor() as pool:
        students = [pool.submit(class_.attend, seed) for seed in range(4)]
        try:
            class_.goes_on()
            yield class_
            class_.goes_on()
        finally:
            class_.ended.set()
            for student in students:
                student.result()
    assert class_.stored() == class_.acknowledged
    assert site.ballots("class") == len(class_.acknowledged)
    wait_for(lambda: site.is_current("class"))


class Disk:
    """A small file system, which only commands that start with `prefix` see."""

    def __init__(self, pid, folder):
        enter = f"nsenter --target {pid} --user --mount --preserve-credentials"
        self.prefix = [*enter.split(), f"--wdns={folder.parent}", "unshare", "--map-user=1000"]
        self.prefix.append("--map-group=1000")
        self._ballast = Path(f"/proc/{pid}/root{folder}/ballast")

    def fill(self):
        with self._ballast.open("ab", buffering=0) as file:
            try:
                while True:
                    file.write(bytes(2**20))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise

    def clear(self):
        self._ballast.unlink()


@contextmanager
def small_disk(folder):
    folder.mkdir()
    script = 'mount -t tmpfs -o size=150m,mode=700 none "$0" && echo mounted && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
    if not which("unshare"):
        pytest.skip("needs Linux's unshare")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("needs user namespaces, to mount a small disk")
        disk = Disk(holder.pid, folder)
        if subprocess.run([*disk.prefix, "true"]).returncode:
            pytest.skip("needs util-linux 2.38 or later")
        yield disk
