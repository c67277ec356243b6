"""What a worker does when it is woken, and the sweep that wakes it.

The web process sends no messages. A thread in each worker looks in the database for due jobs and
sends a message that carries nothing, so one that is lost, doubled or late does no harm.
"""

import logging
import threading
import time
import uuid
from collections.abc import Callable

from django.db import connection

from annotator.models import Job
from annotator.training import jobs, rankings

SWEEP_SECONDS = 0.2
RESEND_SECONDS = 2  # after which a message that nobody took is presumed lost
SHIFT_SECONDS = 2  # after which a task starts no new job, so that the worker can stop

logger = logging.getLogger(__name__)


class Worker:
    def __init__(self) -> None:
        self.name = uuid.uuid4().hex
        self._busy = False
        self._next_wake = self._next_renewal = 0.0

    def work(self) -> None:
        """Run due jobs for one shift."""
        self._busy = True
        end = time.monotonic() + SHIFT_SECONDS
        try:
            while time.monotonic() < end and (job := jobs.claim(self.name)):
                _run(job)
        finally:
            self._busy, self._next_wake = False, 0.0

    def sweep(self, wake: Callable[[], object]) -> None:
        """Keep the claim of a job in progress; otherwise call `wake` if a job is due."""
        now = time.monotonic()
        jobs.plan()
        if not self._busy:
            if now >= self._next_wake and jobs.due().exists():
                self._next_wake = now + RESEND_SECONDS
                wake()
        elif now >= self._next_renewal:
            self._next_renewal = now + jobs.CLAIM.total_seconds() / 3
            jobs.renew(self.name)

    def keep_sweeping(self, wake: Callable[[], object]) -> None:
        def loop() -> None:
            while True:
                try:
                    self.sweep(wake)
                except Exception:  # the database or the broker may come back
                    logger.exception("The sweep for stale rankings failed")
                    connection.close()
                    time.sleep(RESEND_SECONDS)
                time.sleep(SWEEP_SECONDS)

        threading.Thread(target=loop, name="sweep", daemon=True).start()


def _run(job: Job) -> None:
    start = time.monotonic()
    try:
        revision = rankings.rebuild(job)
    except Exception as error:  # shown on the dashboard; other genres go on
        logger.exception("Training failed: %s", job)
        jobs.fail(job, f"{type(error).__name__}: {error}"[:500])
    else:
        jobs.succeed(job, revision=revision, seconds=time.monotonic() - start)
