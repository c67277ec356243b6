"""The Celery app, which `sumvote worker` runs. The web process never imports it."""

import gc
import time
import uuid
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from celery import Celery, signals
from celery.exceptions import SecurityWarning
from django.conf import settings
from kombu.transport import filesystem
from kombu.utils.json import dumps

from annotator.models import Queue
from annotator.workers.submitting import clean_up
from annotator.workers.sweep import CLEAN, Sweep

Function = TypeVar("Function", bound=Callable[..., None])

# Each has a tasks.py.
FEATURES = ("experiments", "rankings", "results", "students", "summaries", "texts")
BROKER_FOLDER = settings.DATA_DIR / "broker"
FOLDER = {
    "broker_url": "filesystem://localhost",
    "broker_transport": f"{__name__}:FolderTransport",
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


class FolderTransport(filesystem.Transport):  # type: ignore[misc]
    class Channel(filesystem.Channel):  # type: ignore[misc]
        def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:
            """Publish by renaming. kombu writes in place, and a worker that reads early exits."""
            message = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.{queue}.msg")
            draft = message.with_suffix(".draft")
            draft.write_text(dumps(payload))
            draft.rename(message)


# Celery warns root against messages that run code. This app accepts only JSON.
warnings.filterwarnings("ignore", category=SecurityWarning)

app = Celery("sumvote", include=[f"annotator.{feature}.tasks" for feature in FEATURES])
app.conf.update(
    REDIS if settings.REDIS_URL else FOLDER,
    broker_connection_max_retries=None,  # wait for Redis, however long it is away
    task_ignore_result=True,
    task_publish_retry=False,
    worker_pool="solo",  # the kernel's own threads use the cores
    worker_concurrency=1,
    worker_prefetch_multiplier=1,  # leave the other messages to idle workers
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)
app.conf["CELERY_DB_REUSE_MAX"] = 1000  # tasks; otherwise each would connect to the database anew


def celery_task(name: str) -> Callable[[Function], Function]:
    """`app.task`, with types."""
    return app.task(name=str(name))  # type: ignore[no-any-return]


celery_task(CLEAN)(clean_up)


def run_worker(queue: Queue, plan: Callable[[], object]) -> None:
    if not settings.REDIS_URL:
        BROKER_FOLDER.mkdir(exist_ok=True)
    sweep = Sweep(queue, lambda name, *ids: app.send_task(name, ids, queue=queue.value), plan)
    signals.worker_ready.connect(lambda **_: sweep.start(), weak=False)
    signals.task_prerun.connect(lambda **_: sweep.task_started(), weak=False)
    signals.task_postrun.connect(lambda **_: sweep.task_finished(), weak=False)
    gc.freeze()  # so that a collection need not visit the libraries
    options = ["--queues", queue.value, "--without-gossip", "--without-mingle"]
    app.worker_main(["--quiet", "worker", *options])
