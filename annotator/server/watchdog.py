"""A process of `serve` ends with it, even if `serve` is killed and cannot tell it to."""

import os
import threading
import time
from contextlib import suppress

import psutil

VARIABLE = "SUMVOTE_SUPERVISOR"


def end_with_supervisor() -> None:
    """Otherwise an orphan would keep the port, and `serve` could not start again."""

    def watch(pid: int) -> None:
        with suppress(psutil.NoSuchProcess):
            supervisor = psutil.Process(pid)
            while supervisor.is_running() and supervisor.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.3)
        os._exit(1)

    if pid := os.environ.get(VARIABLE):
        threading.Thread(target=watch, args=[int(pid)], name="watchdog", daemon=True).start()
