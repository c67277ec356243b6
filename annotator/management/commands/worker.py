import os
from typing import Any

from annotator.hosting.folder import prepare_site
from annotator.hosting.lifeline import end_with_supervisor
from annotator.management import base
from annotator.transactions import uses_sqlite


class Command(base.Command):
    help = "Run a worker. With PostgreSQL and Redis, any number can run, on any machines."
    needs_data = False  # it prepares the site in its own way

    def handle(self, **_: Any) -> None:
        end_with_supervisor()
        # On PostgreSQL its folder may be a container's, which would lose an upgrade's backup.
        prepare_site(migrate=uses_sqlite())
        os.nice(10)  # voting goes first
        from annotator.celery import app  # loads numba and scikit-learn

        app.worker_main(["--quiet", "worker", "--without-gossip", "--without-mingle"])
