"""A task's files. They are kept in the database, which is all that workers share."""

from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from typing import IO

from django.db.models import QuerySet

from annotator.db.transactions import delete_gradually, writing
from annotator.models import FileChunk, Task
from summarizer import checkpoint

CHUNK_BYTES = 2**20  # about as much is written in one transaction


def store_files(task: Task, files: Iterable[IO[bytes]]) -> None:
    batch: list[FileChunk] = []
    for number, file in enumerate(files):
        while content := file.read(CHUNK_BYTES):
            batch.append(FileChunk(task=task, file=number, content=content))
            if len(batch) == 200 or sum(len(chunk.content) for chunk in batch) >= CHUNK_BYTES:
                _insert(task, batch)
    _insert(task, batch)


def _insert(task: Task, batch: list[FileChunk]) -> None:
    with writing(task.study_id):
        FileChunk.objects.bulk_create(batch)
    batch.clear()


def store_output(task: Task, content: Iterable[bytes]) -> int:
    """Make this the task's only file, and return its size.

    It goes through a temporary file, since it may come from a snapshot, in which nothing can write.
    """
    with TemporaryFile() as file:
        for part in content:
            file.write(part)
            checkpoint()
        size = file.tell()
        file.seek(0)
        discard(task.chunks.all())
        store_files(task, [file])
    return size


def read_files(task: Task, count: int = 1) -> list[bytes]:
    chunks: list[list[bytes]] = [[] for _ in range(count)]
    for file, content in task.chunks.order_by("pk").values_list("file", "content"):
        chunks[file].append(bytes(content))
    return [b"".join(parts) for parts in chunks]


def stream_output(task: Task) -> Iterator[bytes]:
    for pk in list(task.chunks.order_by("pk").values_list("pk", flat=True)):
        yield bytes(FileChunk.objects.get(pk=pk).content)


def discard(chunks: QuerySet[FileChunk]) -> None:
    delete_gradually(chunks, size=4, study="task__study")
