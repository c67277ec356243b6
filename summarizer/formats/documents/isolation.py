"""Parsing files in a separate process, which is ended when one of them takes too much.

The libraries for PDF and HTML set no bound on the time or memory that a small file can take,
and PDFium is not thread-safe.
"""

import json
import logging
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from enum import IntEnum
from typing import IO, Any, NamedTuple

from summarizer.messages import _
from summarizer.text import CorpusError

logger = logging.getLogger(__name__)


class Budget(NamedTuple):
    megabytes: int
    seconds: int  # of CPU time


class Status(IntEnum):
    """With which the process exits."""

    DAMAGED = 10
    OVER_BUDGET = 11


class Parser:
    """Starting a process takes far longer than parsing a page, so one serves a whole import."""

    def __init__(self) -> None:
        self._running: dict[str, tuple[subprocess.Popen[bytes], IO[bytes]]] = {}  # with its log
        self._stack = ExitStack()

    def run(self, module: str, content: bytes, budget: Budget) -> Any:
        """Return what the module's `serve` made of the content, or None if that is damaged."""
        process, log = self._running.get(module) or self._start(module, budget)
        assert process.stdin is not None
        assert process.stdout is not None
        with suppress(BrokenPipeError):
            process.stdin.writelines([b"%d\n" % len(content), content])
            process.stdin.flush()
        if (answer := process.stdout.readline()).endswith(b"\n"):
            # The next file must have its whole budget, or nearly.
            if process.poll() is not None or _megabytes(process.pid) > budget.megabytes / 4:
                self.close()
            return json.loads(answer)
        status = process.wait()
        if status not in list(Status):
            log.seek(0)
            logger.warning("%s ended with %s: %s", module, status, log.read().decode())
        self.close()
        if status == Status.OVER_BUDGET:
            message = _(
                "reading it takes more than %(megabytes)s MB or %(seconds)s seconds; "
                "copy the part that you need into a .txt file"
            )
            raise CorpusError(message % budget._asdict())
        return None

    def close(self) -> None:
        self._running.clear()
        with suppress(BrokenPipeError):
            self._stack.close()

    def _start(self, module: str, budget: Budget) -> tuple[subprocess.Popen[bytes], IO[bytes]]:
        log = self._stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *map(str, budget)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        self._running[module] = process, log
        return process, log


def serve(parse: Callable[[bytes], object], *damage: type[Exception]) -> None:
    """Be that process: read each file after its length, and print the result as a line of JSON."""
    budget, used = Budget(*map(int, sys.argv[1:])), 0.0

    def enforce() -> None:  # a thread does this because macOS ignores a limit on memory
        while _megabytes() < budget.megabytes and time.process_time() - used < budget.seconds:
            time.sleep(0.02)
        os._exit(Status.OVER_BUDGET)

    threading.Thread(target=enforce, daemon=True).start()
    try:
        while length := sys.stdin.buffer.readline():
            answer = json.dumps(parse(sys.stdin.buffer.read(int(length))))
            used = time.process_time()
            sys.stdout.write(f"{answer}\n")
            sys.stdout.flush()
    except damage:
        sys.exit(Status.DAMAGED)


def _megabytes(pid: int | None = None) -> float:
    import psutil  # most imports have no need of it

    return float(psutil.Process(pid).memory_info().rss / 10**6)
