"""What passes between the reader and the process that it starts."""

from enum import IntEnum
from typing import NamedTuple


class Limits(NamedTuple):
    pages: int
    characters: int
    memory: int  # in bytes
    seconds: int  # of CPU time


class Extracted(NamedTuple):
    blocks: list[tuple[str, bool]]  # a paragraph, and whether it is a heading
    margins: list[str]  # the lines that were left out
    scanned: list[int]  # the pages that are pictures
    pages: int


class Refusal(IntEnum):
    """The process's exit status."""

    DAMAGED = 10
    LOCKED = 11
    PAGES = 12
    CHARACTERS = 13
    COST = 14
