"""The sweep: a thread in each worker that sends it a Celery task whenever it is free.

The web process sends no messages, so voting never waits for the broker.
"""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import connection

from annotator.db.transactions import is_outage
from annotator.models import Heartbeat, Queue
from annotator.workers import claims
from annotator.workers.queues import Line, Scheduler

SWEEP_SECONDS = 0.2
RESEND_SECONDS = 1  # after which a message is presumed lost
CLEAN_SECONDS = 60
CLEAN = "clean"  # the name of the Celery task that deletes what is no longer needed

logger = logging.getLogger(__name__)


class Sweep:
    def __init__(self, queue: Queue, send: Callable[..., object], plan: Callable[[], object]):
        """`send` takes a Celery task's name and arguments. `plan` makes new work due."""
        self._queue, self._send, self._plan = queue, send, plan
        self._scheduler, self._lock = Scheduler(queue), threading.Lock()
        self._sent: tuple[Line, int] | None = None
        self._started: float | None = None  # while a task runs
        self._tasks_run, self._trouble = 0, ""
        self._resend = self._next_heartbeat = self._next_cleaning = 0.0

    def start(self) -> None:
        def loop() -> None:
            while True:
                time.sleep(SWEEP_SECONDS if self._try() else RESEND_SECONDS)

        threading.Thread(target=loop, name="sweep", daemon=True).start()

    def task_started(self) -> None:
        self._started = time.monotonic()

    def task_finished(self) -> None:
        """Send the next task at once, so that it is there when the worker looks."""
        with self._lock:
            if self._sent and self._started:
                self._scheduler.charge(self._sent[0], time.monotonic() - self._started)
                self._tasks_run += 1
            self._sent = self._started = None
        self._try(plan=False)  # planning scans every genre, so it keeps to the sweep's own pace

    def sweep(self, plan: bool = True) -> None:
        claims.renew()
        if (now := time.monotonic()) >= self._next_heartbeat:
            self._next_heartbeat = now + Heartbeat.INTERVAL.total_seconds()
            Heartbeat.record(self._queue, jobs=self._tasks_run, trouble=self._trouble)
            (settings.DATA_DIR / "worker.alive").touch()  # for a container's health check
        if plan and self._queue == Queue.QUICK:
            self._plan()
        if self._started:
            return
        if self._queue == Queue.LONG and now >= self._next_cleaning:
            self._next_cleaning = now + CLEAN_SECONDS
            self._publish(CLEAN)
        elif (turn := self._scheduler.next()) and (turn != self._sent or now >= self._resend):
            self._sent, self._resend = turn, now + RESEND_SECONDS
            self._publish(turn[0].name, turn[1])

    def _publish(self, name: str, *arguments: int) -> None:
        try:
            self._send(name, *arguments)
            self._trouble = ""
        except Exception as error:  # the broker may come back
            logger.error("The broker is unavailable: %s", error)
            self._trouble = claims.describe(error)

    def _try(self, plan: bool = True) -> bool:
        try:
            with self._lock:
                self.sweep(plan)
        except Exception as error:  # the database may come back
            logger.error("The sweep failed: %s", error, exc_info=not is_outage(error))
            connection.close()
            return False
        return True
