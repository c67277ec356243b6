import os
from typing import Any

from django.core.management.base import CommandParser

from annotator.db.transactions import uses_sqlite
from annotator.management import base
from annotator.models import Queue
from annotator.rankings.jobs import plan
from annotator.server.setup import prepare_site
from annotator.server.supervisor import supervise_workers
from annotator.server.watchdog import end_with_supervisor
from summarizer import methods


class Command(base.Command):
    help = "Run a worker for each queue. With PostgreSQL and Redis, any number can run, anywhere."
    needs_data = False  # `handle` calls `prepare_site`, perhaps without migrating

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", choices=Queue.values, help="run only this queue's worker")

    def handle(self, *, queue: str | None, **_: Any) -> None:
        end_with_supervisor()
        # On PostgreSQL its folder may be a container's, which would lose an upgrade's backup.
        prepare_site(migrate=uses_sqlite())
        if queue is None:
            supervise_workers()
            return
        from annotator.workers.app import run_worker  # no other command needs Celery

        os.nice(10)  # voting goes first
        if queue == Queue.QUICK:  # the long queue's worker loads the kernel when it first trains
            methods.warm_up()
        run_worker(Queue(queue), plan)
