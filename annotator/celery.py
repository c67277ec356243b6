"""The Celery app, which `sumvote worker` runs. The web process never imports it."""

import warnings
from typing import Any

from celery import Celery, signals
from celery.exceptions import SecurityWarning
from django.conf import settings

from annotator.training.worker import Worker
from summarizer.methods import warm_up

BROKER_FOLDER = settings.DATA_DIR / "broker"
FOLDER = {
    "broker_url": "filesystem://localhost",
    "broker_transport": "annotator.training.broker:Transport",
    "broker_transport_options": {
        "data_folder_in": str(BROKER_FOLDER),
        "data_folder_out": str(BROKER_FOLDER),
        "control_folder": str(BROKER_FOLDER),
        "polling_interval": 0.05,
    },
}
REDIS = {
    "broker_url": settings.REDIS_URL,
    "broker_transport_options": {
        # A lost message is harmless, but a worker whose acknowledgement fails takes no other.
        "ack_emulation": False,
        "max_retries": 0,  # in sending; the next sweep tries again
        "socket_timeout": 5,
        "socket_connect_timeout": 5,
    },
}

# Celery warns root against messages that run code. This app accepts only JSON.
warnings.filterwarnings("ignore", category=SecurityWarning)

app = Celery("sumvote")
app.conf.update(
    REDIS if settings.REDIS_URL else FOLDER,
    broker_connection_max_retries=None,  # wait for Redis, however long it is away
    task_default_queue="sumvote",
    task_ignore_result=True,
    task_publish_retry=False,
    worker_pool="solo",  # the kernel's own threads use the cores
    worker_concurrency=1,
    worker_prefetch_multiplier=1,  # leave the other messages to idle workers
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)
worker = Worker()


@app.task(name="sumvote.work")  # type: ignore[untyped-decorator]
def work() -> None:
    worker.work()


def _prepare(**_: Any) -> None:
    if not settings.REDIS_URL:
        BROKER_FOLDER.mkdir(exist_ok=True)
    warm_up()


def _start_sweeping(**_: Any) -> None:
    worker.keep_sweeping(work.delay)


signals.worker_init.connect(_prepare)
signals.worker_ready.connect(_start_sweeping)
