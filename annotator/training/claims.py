"""A worker's hold on a job or a task. It expires unless the worker, alive, keeps renewing it."""

import logging
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from annotator.models import Job, Task
from annotator.transactions import is_outage, writing

LIFETIME = timedelta(seconds=15)
OUTAGE_PAUSE = timedelta(seconds=2)
DIED = gettext_noop("The worker stopped in the middle of it, perhaps for lack of memory.")

logger = logging.getLogger(__name__)
_held: set[Job | Task] = set()  # by this process


def take(work: Job | Task) -> None:
    """Call this inside the write transaction that found the work due."""
    work.claim, work.not_before = secrets.token_hex(16), timezone.now() + LIFETIME
    work.attempts += 1  # now, so that work which kills its worker is counted too
    work.save()


def ours(work: Job | Task) -> QuerySet[Any]:
    """Return the work's row, unless someone else has claimed it since."""
    return type(work).objects.filter(pk=work.pk, claim=work.claim)


@contextmanager
def holding(work: Job | Task) -> Iterator[None]:
    """Have the claim renewed meanwhile. An outage hands the work back, and costs it no attempt."""
    _held.add(work)
    try:
        yield
    except Exception as error:
        if not is_outage(error):
            raise
        logger.error("The database is unavailable: %s", error)
        _hand_back(work)
    finally:
        _held.discard(work)


def renew() -> None:
    for work in _held.copy():
        with writing():
            ours(work).update(not_before=timezone.now() + LIFETIME)


def describe(error: Exception) -> str:
    return f"{type(error).__name__}: {error}".replace("\0", "")[:500]


def _hand_back(work: Job | Task) -> None:
    """Wait for the database, since nothing else can be done without it either."""
    while True:
        connection.close_if_unusable_or_obsolete()
        try:
            with writing():
                later = timezone.now() + OUTAGE_PAUSE
                ours(work).update(claim="", not_before=later, attempts=work.attempts - 1)
            return
        except Exception as error:
            if not is_outage(error):
                raise
            time.sleep(OUTAGE_PAUSE.total_seconds())
