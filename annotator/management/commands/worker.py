import os
from typing import Any

from annotator.hosting.lifeline import end_with_supervisor
from annotator.management import base


class Command(base.Command):
    help = "Run a worker. With PostgreSQL and Redis, any number can run, on any machines."

    def handle(self, **_: Any) -> None:
        end_with_supervisor()
        os.nice(10)  # voting goes first
        from annotator.celery import app  # loads numba and scikit-learn

        app.worker_main(["--quiet", "worker", "--without-gossip", "--without-mingle"])
