"""The Celery app: `celery -A annotator.celery worker`. The web process never imports it."""

import os
import warnings
from typing import Any

import django
from celery import Celery, signals
from celery.exceptions import SecurityWarning
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.settings")
django.setup()

from annotator.training.worker import Worker  # noqa: E402

BROKER_FOLDER = settings.DATA_DIR / "broker"

# Celery warns root against messages that run code. This app accepts only JSON.
warnings.filterwarnings("ignore", category=SecurityWarning)

app = Celery("sumvote")
app.conf.update(
    broker_url="filesystem://localhost",
    broker_transport="annotator.training.broker:Transport",
    broker_transport_options={
        "data_folder_in": str(BROKER_FOLDER),
        "data_folder_out": str(BROKER_FOLDER),
        "control_folder": str(BROKER_FOLDER),
        "polling_interval": 0.05,
    },
    task_ignore_result=True,
    worker_pool="solo",  # the kernel's own threads use the cores
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)
worker = Worker()


@app.task(name="sumvote.work")  # type: ignore[untyped-decorator]
def work() -> None:
    worker.work()


def _prepare(**_: Any) -> None:
    os.nice(10)  # voting goes first
    BROKER_FOLDER.mkdir(exist_ok=True)
    from summarizer.c45.forest import warm_up

    warm_up()


def _start_sweeping(**_: Any) -> None:
    worker.keep_sweeping(work.delay)


signals.worker_init.connect(_prepare)
signals.worker_ready.connect(_start_sweeping)
