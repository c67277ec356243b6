"""Hooks through which a caller shows the progress of long work, or cancels it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Watcher = Callable[[str, float], object]  # called with a stage's name and the share that is done

_hook: ContextVar[Callable[[], object]] = ContextVar("checkpoint", default=lambda: None)
_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda stage, share: None)


def at_checkpoints(hook: Callable[[], object]) -> AbstractContextManager[None]:
    """Call `hook` in this thread between the steps of training. It may raise to stop it."""
    return _setting(_hook, hook)


def watching(watcher: Watcher) -> AbstractContextManager[None]:
    """Tell `watcher` how far each stage of training and scoring in this thread has come."""
    return _setting(_watcher, watcher)


def checkpoint() -> None:
    hook = _hook.get()
    with at_checkpoints(lambda: None):  # the hook may itself train
        hook()


def counted(items: Iterable[Item], stage: str, total: int) -> Iterator[Item]:
    """Pass a checkpoint after each item. Progress is reported only if the stage has a name."""
    for done, item in enumerate(items, 1):
        yield item
        if stage:
            _watcher.get()(stage, done / total)
        checkpoint()


@contextmanager
def _setting(variable: ContextVar[Item], value: Item) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
