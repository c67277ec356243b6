import mimetypes
import time
from collections.abc import Iterator

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from annotator.models import Task
from annotator.workers.files import stream_output
from annotator.workers.status import worker_trouble
from annotator.workers.submitting import delete

WORKER_TIMEOUT = 60  # seconds that a download waits while no worker is alive


def attachment(name: str) -> dict[str, str]:
    """Return the headers that make a browser save an answer under this name."""
    return {"Content-Disposition": content_disposition_header(True, name) or "attachment"}


def download(name: str, content: str) -> HttpResponse:
    # Without the byte-order mark, Excel reads a CSV file in the machine's own encoding.
    encoded = content.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")
    kind = mimetypes.guess_type(name)[0] or "text/plain"
    return HttpResponse(encoded, f"{kind}; charset=utf-8", headers=attachment(name))


def task_download(task: Task) -> StreamingHttpResponse:
    """Answer with a task's file as soon as a worker has written it, and then delete the task."""
    headers = attachment(task.request["name"])
    return StreamingHttpResponse(_when_done(task), task.request["media_type"], headers=headers)


def _when_done(task: Task) -> Iterator[bytes]:
    try:
        started = attended = time.monotonic()
        while task.is_unfinished and time.monotonic() < attended + WORKER_TIMEOUT:
            yield b""  # lets the server notice a client that has gone
            time.sleep(min(0.03 + (time.monotonic() - started) / 20, 0.5))
            task.refresh_from_db()
            attended = attended if worker_trouble() else time.monotonic()
        if task.state != Task.State.DONE:  # the server breaks the download off
            raise RuntimeError(
                f"No file from {task}: {task.error or worker_trouble() or task.state}"
            )
        yield from stream_output(task)
    finally:
        delete(Task.objects.filter(pk=task.pk))
