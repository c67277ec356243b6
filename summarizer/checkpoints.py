"""Letting a caller do something urgent, or give up, in the middle of a long training."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_hook: ContextVar[Callable[[], object]] = ContextVar("checkpoint", default=lambda: None)


@contextmanager
def at_checkpoints(hook: Callable[[], object]) -> Iterator[None]:
    """Call `hook` in this thread between the steps of training. It may raise to stop it."""
    token = _hook.set(hook)
    try:
        yield
    finally:
        _hook.reset(token)


def checkpoint() -> None:
    hook = _hook.get()
    with at_checkpoints(lambda: None):  # the hook may itself train
        hook()
