"""What a worker does when it is woken, and the sweep that wakes it.

The web process sends no messages. A thread in each worker looks in the database for due jobs and
sends a message that carries nothing, so one that is lost, doubled or late does no harm.
"""

import logging
import math
import threading
import time
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import connection

from annotator.models import Heartbeat, Job, Task
from annotator.training import claims, jobs, rankings, tasks
from annotator.training.tasks import throttled
from annotator.transactions import is_outage
from summarizer import at_checkpoints

SWEEP_SECONDS = 0.2
RESEND_SECONDS = 1  # after which a message is presumed lost, or taken by another worker
QUICK_SECONDS = 1.0  # a job that takes longer gives way, this often, to those that do not
SHIFT_SECONDS = 2  # after which a task starts no new job, so that the worker can stop

logger = logging.getLogger(__name__)


class Worker:
    def __init__(self) -> None:
        self._jobs_run, self._trouble = 0, ""
        self._busy = False
        self._next_wake = self._next_renewal = 0.0

    def work(self) -> None:
        """Do what is urgent for one shift, and then an import and an experiment, which give way."""
        self._busy = True
        try:
            self._do_all_but_experiments()
            if experiment := tasks.claim(Task.Kind.EXPERIMENT):
                tasks.run(experiment, give_way=self._do_all_but_experiments)
        finally:
            self._busy, self._next_wake = False, 0.0

    def _do_all_but_experiments(self) -> None:
        self._do_urgent()
        if upload := tasks.claim(Task.Kind.IMPORT):
            tasks.run(upload, give_way=self._do_urgent)

    def _do_urgent(self, *, only_quick: bool = False) -> None:
        """Summarize for someone who is waiting, and rebuild live rankings."""
        end, longest = time.monotonic() + SHIFT_SECONDS, QUICK_SECONDS if only_quick else math.inf
        quick = partial(self._do_urgent, only_quick=True)
        while time.monotonic() < end:
            with at_checkpoints((lambda: None) if only_quick else throttled(QUICK_SECONDS, quick)):
                if summary := tasks.claim(Task.Kind.SUMMARY):
                    tasks.run(summary)
                elif job := jobs.claim(longest):
                    with claims.holding(job):
                        run_job(job)
                    self._jobs_run += 1
                else:
                    return

    def sweep(self, wake: Callable[[], object]) -> None:
        """Keep this worker's claims alive, and call `wake` if it is idle while something is due."""
        now = time.monotonic()
        if now >= self._next_renewal:
            self._next_renewal = now + Heartbeat.INTERVAL.total_seconds()
            claims.renew()
            Heartbeat.record(jobs=self._jobs_run, trouble=self._trouble)
            (settings.DATA_DIR / "worker.alive").touch()  # for a container's health check
        jobs.plan()
        idle = not self._busy and now >= self._next_wake
        if idle and (jobs.due().exists() or tasks.due().exists()):
            self._next_wake = now + RESEND_SECONDS
            try:
                wake()
                self._trouble = ""
            except Exception as error:  # the broker may come back
                logger.error("The broker is unavailable: %s", error)
                self._trouble = claims.describe(error)

    def keep_sweeping(self, wake: Callable[[], object]) -> None:
        def loop() -> None:
            while True:
                try:
                    self.sweep(wake)
                except Exception as error:  # the database may come back
                    logger.error("The sweep failed: %s", error, exc_info=not is_outage(error))
                    connection.close()
                    time.sleep(RESEND_SECONDS)
                time.sleep(SWEEP_SECONDS)

        threading.Thread(target=loop, name="sweep", daemon=True).start()


def run_job(job: Job) -> None:
    start = time.monotonic()
    try:
        revision = rankings.rebuild(job)
    except Exception as error:  # shown on the dashboard; other genres go on
        if is_outage(error):
            raise
        logger.exception("Training failed: %s", job)
        jobs.fail(job, claims.describe(error))
    else:
        jobs.succeed(job, revision=revision, seconds=time.monotonic() - start)
