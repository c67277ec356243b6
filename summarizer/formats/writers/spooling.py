"""Going through a stream several times without holding it in memory."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import TypeVar

Item = TypeVar("Item")


@contextmanager
def spooled(items: Iterable[Item]) -> Iterator[Callable[[], Iterator[Item]]]:
    """Write the items to a nameless file, and give a function that reads them, a pass at a time."""
    with TemporaryFile() as file:
        count = 0
        for item in items:
            pickle.dump(item, file, pickle.HIGHEST_PROTOCOL)
            count += 1

        def again() -> Iterator[Item]:
            file.seek(0)
            for _ in range(count):
                yield pickle.load(file)

        yield again
