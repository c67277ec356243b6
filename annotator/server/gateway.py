"""The adapter between the web server's event loop (RSGI) and Django (WSGI).

No thread waits for a client: the loop reads a request whole before Django sees it, and sends the
answer once Django is done with it.
"""

import asyncio
import io
import logging
import os
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cache
from http import HTTPStatus
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO, Any, NamedTuple
from wsgiref.types import WSGIEnvironment

import psutil
from django.conf import settings
from django.db import connections
from django.http import FileResponse
from django.utils import translation
from granian.rsgi import RSGIProtocolClosed, RSGIReadError

from annotator.server.limits import DEFAULT_LIMIT, UNREAD

TIMEOUT_SECONDS = 30  # for which a client may send nothing, or take nothing
SLOWEST_BYTES_PER_SECOND = 500  # of a body; a slower one uses the timeout up
DRAIN_SECONDS = 5
CHUNK_BYTES = 2**16
# Students have threads of their own, so that no report, upload or password check delays a ballot.
STAFF_PATHS = ("/studies/", "/api/studies/", "/signin/", "/account", "/manual/")
MACOS_PERSIST_TIMEOUT, MACOS_RXT_CONNDROPTIME = 0x40, 0x80  # from netinet/tcp.h

Headers = list[tuple[str, str]]

logger = logging.getLogger(__name__)


class Answer(NamedTuple):
    status: int
    headers: Headers
    content: bytes
    response: Any = None  # Django's, which may stream its content or ask for more of the body


class Body:
    """A request's body, which goes to disk if it is large."""

    def __init__(self, scope: Any, protocol: Any) -> None:
        self.file = SpooledTemporaryFile(CHUNK_BYTES, dir=str(settings.DATA_DIR))  # noqa: SIM115
        self._protocol, self._reader, self._received = protocol, None, 0
        self._chunked = "transfer-encoding" in scope.headers
        # What it is known to hold at least: all of it, unless it is chunked.
        self.length = 0 if self._chunked else int(scope.headers.get("content-length") or 0)
        self.complete = not (self._chunked or self.length)

    async def read(self, limit: int) -> None:
        """Read on, until it is complete or known to pass the limit."""
        if self.complete or self.length > limit:
            return
        now, deadline = asyncio.get_running_loop().time, asyncio.timeout(TIMEOUT_SECONDS)
        async with deadline:
            while not self.complete and self.length <= limit:
                self.file.write(chunk := await self._next())
                earned = (deadline.when() or 0) + len(chunk) / SLOWEST_BYTES_PER_SECOND
                if not self.complete:
                    deadline.reschedule(min(earned, now() + TIMEOUT_SECONDS))

    def content(self) -> bytes:
        self.file.seek(0)
        return bytes(self.file.read())

    async def discard(self) -> None:
        """Closing on a client that is still sending would keep it from reading the refusal."""
        async with asyncio.timeout(DRAIN_SECONDS):
            while not self.complete:
                await self._next()

    async def _next(self) -> bytes:
        reader = self._reader = self._reader or self._protocol.reader()
        chunk, ended = await reader.read()
        self._received += len(chunk)
        self.length = max(self.length, self._received)
        self.complete = ended if self._chunked else self._received == self.length
        return bytes(chunk)


class Gateway:
    """Each thread has one database connection at most, so a process has ten."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self._application = application
        self.students = ThreadPoolExecutor(4, "students")
        self._staff = ThreadPoolExecutor(3, "staff")
        self._streams = ThreadPoolExecutor(3, "streams")

    async def __rsgi__(self, scope: Any, protocol: Any) -> None:
        _set_send_timeout(scope.server.rpartition(":")[2])
        body = Body(scope, protocol)
        try:
            with body.file:
                await body.read(DEFAULT_LIMIT)
                while (answer := await self.ask(scope, body)).status == HTTPStatus.CONTINUE:
                    await body.read(answer.response.limit)
            if not body.complete:
                answer.headers.append(("Connection", "close"))
            await self._send(answer, protocol)
            if not body.complete and "expect" not in scope.headers:
                await body.discard()
        except (TimeoutError, RSGIReadError):
            # Without content, so that the voting page takes it for a lost answer and sends again.
            protocol.write(HTTPStatus.REQUEST_TIMEOUT, [("Connection", "close")])
        except Exception:  # granian would answer 500 too, but log to standard output
            logger.exception("A request failed outside its view")

    async def ask(self, scope: Any, body: Body) -> Answer:
        is_staff = scope.path.removeprefix(settings.SUBPATH).startswith(STAFF_PATHS)
        threads = self._staff if is_staff else self.students
        return await asyncio.wrap_future(threads.submit(self._respond, scope, body))

    def _respond(self, scope: Any, body: Body) -> Answer:
        headers: Headers = []
        response = self._application(_environ(scope, body), lambda _, given: headers.extend(given))
        if response.streaming:
            return Answer(response.status_code, headers, b"", response)
        response.close()
        return Answer(response.status_code, headers, response.content, response)

    async def _send(self, answer: Answer, protocol: Any) -> None:
        status, headers, content, response = answer
        if not (response and response.streaming):
            protocol.write_bytes(status, headers, content)
            return
        writer = protocol.writer(status, headers)
        try:
            if isinstance(response, FileResponse):
                response.block_size = CHUNK_BYTES
                with closing(response):
                    for chunk in response:
                        await writer.write_bytes(chunk)
            else:
                await self._relay(response, writer, protocol)
        except RSGIProtocolClosed:
            pass
        except BaseException:
            writer.abort()  # so that the client cannot take a part for the whole
            raise

    async def _relay(self, response: Any, writer: Any, protocol: Any) -> None:
        """Send a stream through a file, which a thread fills however slowly the client reads.

        The iterator runs on that one thread. If the client goes, it is closed when it next yields,
        so one that waits long should yield b"" now and then.
        """
        loop, news, gone = asyncio.get_running_loop(), asyncio.Event(), threading.Event()

        async def watch() -> None:
            await protocol.watch()
            gone.set()

        def fill(spool: IO[bytes]) -> None:
            language = translation.override(response.get("Content-Language"))
            try:
                with spool, closing(response), language:
                    chunks = iter(response)
                    while not gone.is_set() and (chunk := next(chunks, None)) is not None:
                        spool.write(chunk)
                        spool.flush()
                        loop.call_soon_threadsafe(news.set)
            finally:
                connections.close_all()

        with TemporaryFile(dir=settings.DATA_DIR) as file:
            own = os.fdopen(os.dup(file.fileno()), "wb")  # the thread may outlast this block
            filling = loop.run_in_executor(self._streams, fill, own)
            filling.add_done_callback(lambda _: news.set())
            watching, sent, filled = asyncio.create_task(watch()), 0, False
            try:
                while not filled:
                    await news.wait()
                    news.clear()
                    filled = filling.done()
                    while chunk := os.pread(file.fileno(), CHUNK_BYTES, sent):
                        await writer.write_bytes(chunk)
                        sent += len(chunk)
                filling.result()
            finally:
                gone.set()
                watching.cancel()


def _environ(scope: Any, body: Body) -> WSGIEnvironment:
    environ: WSGIEnvironment = {}
    for name, value in scope.headers.items():
        if "_" not in name:  # it could pose as a header that a proxy sets
            key = "HTTP_" + name.upper().replace("-", "_")
            separator = "; " if name == "cookie" else ","
            environ[key] = environ[key] + separator + value if key in environ else value
    if body.complete:
        body.file.seek(0)
    host, _, port = scope.server.rpartition(":")
    return environ | {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "CONTENT_TYPE": environ.pop("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(body.length),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.input": body.file if body.complete else io.BytesIO(),
        UNREAD: not body.complete,
    }


@cache
def _set_send_timeout(port: str) -> None:
    """Have the kernel drop a client that takes nothing, which granian cannot be told to do.

    Once is enough, since later connections inherit the option from the listening socket.
    """
    if sys.platform == "darwin":
        options = dict.fromkeys((MACOS_PERSIST_TIMEOUT, MACOS_RXT_CONNDROPTIME), TIMEOUT_SECONDS)
    else:
        options = {socket.TCP_USER_TIMEOUT: 1000 * TIMEOUT_SECONDS}
    for found in psutil.Process().net_connections("tcp"):
        if found.laddr and found.laddr.port == int(port):
            # A connection may have closed meanwhile.
            with suppress(OSError), socket.fromfd(found.fd, found.family, found.type) as copy:
                for option, value in options.items():
                    copy.setsockopt(socket.IPPROTO_TCP, option, value)
