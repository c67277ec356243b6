"""Keeping what is computed from a text's wording alone, which no ballot changes."""

import hashlib
import threading
from collections.abc import Callable
from typing import TypeVar

from cachetools import RRCache, cached

from summarizer.text import Text

Value = TypeVar("Value")

ENTRY_BYTES = 600  # for a key, and the objects around a value


def by_wording(
    function: Callable[[Text], Value], size: Callable[[Value], int], megabytes: int
) -> Callable[[Text], Value]:
    """Cache a function of a text's language, title and paragraphs. Never change its values.

    The key is a hash of those three, so an entry cannot go stale. A full cache drops entries at
    random: in repeated passes over too many texts, the least recently used is the next one needed.
    """
    cache = RRCache[bytes, Value](megabytes << 20, getsizeof=lambda v: size(v) + ENTRY_BYTES)
    return cached(cache, _key, threading.Lock())(function)


def _key(text: Text) -> bytes:
    return hashlib.sha256(repr((text.language, text.title, text.paragraphs)).encode()).digest()
