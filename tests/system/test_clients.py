"""Clients that go silent, pause or send too much, against the real web server."""

import json
import random
import socket
import sys
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPResponse, IncompleteRead
from shutil import copy, copytree

import psutil
import pytest
from django.conf import settings

from benchmarks.site import Student
from benchmarks.waiting import wait_for
from tests.system.faults import ask, open_class

# Streams whose pace a test sets. Each uses the database, and records that it was closed.
STREAMS = """
import time
from django.conf import settings
from django.http import StreamingHttpResponse
from annotator.models import Study

def stream(request, kind):
    def chunks():
        try:
            for number in range(200):
                Study.objects.count()
                while kind == "waiting":
                    time.sleep(0.1)
                    yield b""
                if kind == "failing" and number == 3:
                    raise ValueError("a broken export")
                yield bytes([number]) * 40_000
        finally:
            with open(settings.DATA_DIR / "closed", "a") as record:
                print(kind, file=record)

    return StreamingHttpResponse(chunks())

urlpatterns.append(path("stream/<kind>", stream))
"""
PLOTLY = "/static/plotly/plotly.min.js"


@pytest.fixture
def code(site):
    return open_class(site)


@pytest.fixture
def serve(site, code):
    """Start one web process, with the streams, and with more Python after any of its modules."""
    with ExitStack() as stack:

        def serve(additions=None):
            for folder in ("annotator", "static", "templates"):
                copytree(settings.CODE_DIR / folder, site.folder / "code" / folder)
            for module, addition in {"urls.py": STREAMS, **(additions or {})}.items():
                with (site.folder / "code/annotator" / module).open("a") as file:
                    file.write(addition)
            site.command = [sys.executable, copy(site.command[1], site.folder / "code")]
            site.environment["PYTHONPATH"] = str(settings.CODE_DIR)  # for the library
            server = stack.enter_context(site.serving("--no-worker", "--processes", "1"))
            return psutil.Process(server.pid)

        yield serve


@pytest.fixture
def connect(site):
    """Send some bytes, and then neither send nor read."""
    with ExitStack() as stack:

        def connect(sent):
            client = stack.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            client.settimeout(20)
            client.connect(("127.0.0.1", site.port))
            client.sendall(sent.encode())
            return client

        yield connect


def head(request, *headers):
    return "\r\n".join([f"{request} HTTP/1.1", "Host: localhost", *headers, "", ""])


def answer_to(client):
    response = HTTPResponse(client)
    response.begin()
    return response


def closed_streams(site):
    record = site.folder / "data/closed"
    return record.read_text().split() if record.exists() else []


def vote_at_once(site, code):
    """The wait is far shorter than the server's timeout, so no other client has been dropped."""
    assert ask(site, "GET", "/healthz").status == 200
    student = Student(site, code)
    with closing(student.client):
        student.vote()


UNFINISHED = [
    "",
    "POST /api/join HTTP/1.1\r\nHo",
    head("POST /api/join", "Content-Length: 100") + "{",
    head("POST /api/join", "Transfer-Encoding: chunked") + "1\r\n{\r\n",
]


def test_voting_goes_on_among_silent_clients_and_paused_downloads(site, code, serve, connect):
    serve()
    for sent in UNFINISHED * 50:
        connect(sent)
    paused = [connect(head(f"GET {path}")) for path in [PLOTLY, "/stream/long"] * 20]
    vote_at_once(site, code)
    wait_for(lambda: len(closed_streams(site)) == 20, 20)  # nothing stays alive for them
    assert answer_to(paused[1]).read() == b"".join(bytes([n]) * 40_000 for n in range(200))
    assert answer_to(paused[0]).read() == ask(site, "GET", PLOTLY).content


@pytest.mark.sqlite
def test_stalled_clients_are_dropped_but_a_slow_one_is_served(site, code, serve, connect):
    def connections():
        held = [c for p in server.children(recursive=True) for c in p.net_connections("tcp")]
        return [c for c in held if c.status != psutil.CONN_LISTEN]

    def descriptors():
        return sum(process.num_fds() for process in server.children(recursive=True))

    server = serve({"server/gateway.py": "TIMEOUT_SECONDS = 2"})
    vote_at_once(site, code)
    wait_for(lambda: not connections())
    before = descriptors()
    for sent in [*UNFINISHED, *(head(f"GET {p}") for p in ("/healthz", PLOTLY, "/stream/long"))]:
        connect(sent)

    body = json.dumps({"code": code}).encode().ljust(8000)
    slow, dripping = (connect(head("POST /api/join", "Content-Length: 8000")) for _ in range(2))
    for start in range(0, 8000, 1000):
        time.sleep(0.5)
        slow.sendall(body[start : start + 1000])
        with suppress(OSError):
            dripping.sendall(b" ")
    assert answer_to(slow).status == 200
    dripping.setblocking(False)
    assert dripping.recv(12) == b"HTTP/1.1 408"
    wait_for(lambda: not connections() and descriptors() <= before + 4, 20)  # a thread's database
    assert "Traceback" not in site.log


def test_waiting_streams_delay_nothing_and_end_with_their_clients(site, code, serve, connect):
    serve()
    waiting = [connect(head("GET /stream/waiting")) for _ in range(20)]
    vote_at_once(site, code)
    assert ask(site, "HEAD", PLOTLY).status == ask(site, "GET", "/signin/").status == 200
    assert not closed_streams(site)
    for client in waiting:
        client.close()
    assert len(ask(site, "GET", "/stream/long").content) == 8_000_000
    assert "waiting" in closed_streams(site)

    with pytest.raises((IncompleteRead, ConnectionError)):
        ask(site, "GET", "/stream/failing")
    wait_for(lambda: "a broken export" in site.log, 20)


@pytest.mark.sqlite
def test_bodies_are_read_whole_or_refused_unread(site, code, serve, connect):
    serve()
    staff, rng = {"Authorization": f"Bearer {site.token}"}, random.Random(0)
    assert ask(site, "POST", "/api/join", iter([b'{"code": "', code.encode(), b'"}'])).status == 200
    for size in (15_900, 16_000, 16_001, 70_000, 3_000_000):
        body = json.dumps({"text": "One here. Two there.", "genre": "genre 0"}).encode().rjust(size)
        cuts = sorted(rng.sample(range(1, size), 5))
        pieces = (body[start:end] for start, end in zip([0, *cuts], [*cuts, size], strict=True))
        for sent in (body, pieces):
            assert ask(site, "POST", "/api/studies/class/summaries", sent, **staff).status == 202

    upload = "POST /api/studies/class/imports"
    for headers, status in [
        (("POST /api/join", "Content-Length: 24000000"), 413),
        ((upload, "Content-Length: 50000000"), 401),
        ((upload, "Content-Length: 200000000", f"Authorization: Bearer {site.token}"), 413),
        (("POST /nowhere", "Content-Length: 50000000"), 404),
    ]:
        assert answer_to(connect(head(*headers))).status == status
    for sent in (bytes(24_000_000), iter([bytes(100_000)] * 240)):  # it reads only after sending
        assert b"16 kB" in ask(site, "POST", "/api/join", sent).content
    assert "Traceback" not in site.log


@pytest.mark.sqlite
def test_more_phones_than_the_shell_allows_open_files(site, code, connect):
    site.command = ["sh", "-c", 'ulimit -Sn 100 && exec "$@"', "sh", *site.command]
    with site.serving("--no-worker", "--processes", "1"):
        phones = [connect(head("GET /healthz")) for _ in range(150)]
        assert {answer_to(phone).status for phone in phones} == {200}
        vote_at_once(site, code)
