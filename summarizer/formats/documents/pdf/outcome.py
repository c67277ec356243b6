"""What the process that reads a PDF hands back."""

from collections.abc import Sequence
from typing import NamedTuple

MAX_PAGES = 500


class Extracted(NamedTuple):
    """Past a limit, it holds only the counts."""

    pages: int = 0
    characters: int = 0
    locked: bool = False
    blocks: Sequence[tuple[str, bool]] = ()  # a paragraph, and whether it is a heading
    margins: Sequence[str] = ()  # the lines that were left out
    scanned: Sequence[int] = ()  # the pages that are pictures
