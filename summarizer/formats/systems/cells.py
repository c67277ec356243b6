"""The scores and marks in a system's cells."""

import math
import re

from summarizer.formats.tables.cells import plain
from summarizer.messages import _
from summarizer.text import CorpusError

THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def score_cells(cells: list[str], *, alone: bool) -> list[str]:
    """Return a row's scores: its cells up to the last filled one, or the list in its one cell."""
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    if len(cells) != 1:
        return cells
    if cells[0].startswith("[") or (alone and re.search(r"[\s;]|,.*,|,.*\.|\..*,", cells[0])):
        separator = r"[\s;]+" if ";" in cells[0] else r"[\s,]+"
        return [cell.strip("'\"") for cell in re.split(separator, cells[0].strip("[] "))]
    return cells


def parse_score(cell: str, *, has_points: bool) -> float:
    """A comma is a decimal mark, unless the column has points too."""
    digits = plain(cell[:100]).replace("−", "-")
    if THOUSANDS.fullmatch(digits) and not has_points:
        message = _(
            '"%(cell)s" can be read in two ways; write decimals with a point, and no commas'
        )
        raise CorpusError(message % {"cell": cell[:40]})
    digits = digits.replace(",", "" if THOUSANDS.fullmatch(digits) else ".")
    try:
        value = float(digits.removesuffix("%")) / (100 if digits.endswith("%") else 1)
    except ValueError:
        value = {"true": 1, "false": 0}.get(digits, math.nan)
    if not math.isfinite(value):
        raise CorpusError(
            _('a score must be a finite number, not "%(cell)s"') % {"cell": cell[:40]}
        )
    return value


def parse_mark(cell: str, picks: dict[str, bool]) -> float:
    if cell not in picks:
        raise CorpusError(
            _('"%(cell)s" is no mark; write 1 for a pick, or 0') % {"cell": cell[:40]}
        )
    return float(picks[cell])
