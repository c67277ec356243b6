"""Parsing a file in a process of its own, which is ended when it takes too much.

The libraries for PDF and HTML set no bound on the time or memory that a small file can take,
and PDFium is not thread-safe.
"""

import json
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

from summarizer.messages import _
from summarizer.text import CorpusError

logger = logging.getLogger(__name__)


class Budget(NamedTuple):
    megabytes: int
    seconds: int  # of CPU time


class Status(IntEnum):
    """With which the process exits."""

    DONE = 0
    DAMAGED = 10
    OVER_BUDGET = 11


def run_isolated(module: str, content: bytes, budget: Budget) -> Any:
    """Return what the module's `serve` made of the content, or None if that is damaged."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", module, *map(str, budget)],
        input=content,
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if done.returncode == Status.DONE:
        return json.loads(done.stdout)
    if done.returncode == Status.OVER_BUDGET:
        message = _(
            "reading it takes more than %(megabytes)s MB or %(seconds)s seconds; "
            "copy the part that you need into a .txt file"
        )
        raise CorpusError(message % budget._asdict())
    if done.returncode != Status.DAMAGED:
        logger.warning("%s ended with %s: %s", module, done.returncode, done.stderr.decode())
    return None


def serve(parse: Callable[[bytes], object], *damage: type[Exception]) -> None:
    """Be that process: parse standard input, and print the result as JSON."""
    threading.Thread(target=_enforce, args=[*map(int, sys.argv[1:])], daemon=True).start()
    try:
        json.dump(parse(sys.stdin.buffer.read()), sys.stdout)
    except damage:
        sys.exit(Status.DAMAGED)


def _enforce(megabytes: int, seconds: int) -> None:
    """A thread does this because macOS ignores a limit on memory."""
    import psutil

    process = psutil.Process()
    while process.memory_info().rss < megabytes * 10**6 and time.process_time() < seconds:
        time.sleep(0.02)
    os._exit(Status.OVER_BUDGET)
