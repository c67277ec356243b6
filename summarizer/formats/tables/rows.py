"""A table's filled rows, stored so that two million of them take little memory."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from summarizer.formats.limits import MAX_COLUMNS, MAX_ROWS, Unit, check_count
from summarizer.messages import _

SHARED_CELLS = 50_000  # different ones remembered at a time
BATCH = 10_000  # rows that are unpacked together


class Row(NamedTuple):
    table: str  # its place
    number: int
    cells: list[str]
    label: str  # translated once for its table, since that takes longer than reading a row

    @property
    def place(self) -> str:
        return f"{self.table}, " + self.label % {"number": self.number}


@dataclass(frozen=True)
class Rows:
    """All cells stand in one array. A `Row` is made only when it is asked for."""

    cells: NDArray[Any]
    label: str
    # For each row: its table's place, its number, and where its cells start and end
    tables: NDArray[Any]
    numbers: NDArray[Any]
    starts: NDArray[Any]
    ends: NDArray[Any]

    @classmethod
    def of(cls, grid: Iterable[list[str]], place: str, first: int = 1) -> Self:
        """Equal cells become one string, since a long table repeats its ids and marks."""
        cells, seen = list[str](), dict[str, str]()
        numbers, bounds = array("i"), array("i", [0])
        for number, row in enumerate(grid, 1):
            if number > MAX_ROWS or len(row) > MAX_COLUMNS:
                check_count(number, MAX_ROWS, Unit.ROWS)
                check_count(len(row), MAX_COLUMNS, Unit.COLUMNS)
            if "".join(row).strip():
                if len(seen) > SHARED_CELLS:
                    seen.clear()
                cells += map(seen.setdefault, row, row)
                numbers.append(number)
                bounds.append(len(cells))
        tables = np.broadcast_to(np.array(place, object), len(numbers))
        edges, label = np.array(bounds), _("row %(number)s")
        counted = np.array(numbers) + (first - 1)
        return cls(np.array(cells, object), label, tables, counted, edges[:-1], edges[1:])

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        offsets = np.cumsum([0, *(len(part.cells) for part in parts)])
        columns = [
            (part.cells, part.tables, part.numbers, part.starts + offset, part.ends + offset)
            for part, offset in zip(parts, offsets, strict=False)
        ]
        cells, *others = map(np.concatenate, zip(*columns, strict=True))
        return cls(cells, parts[0].label, *others)

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, at: int) -> Row:
        cells = self.cells[self.starts[at] : self.ends[at]].tolist()
        return Row(self.tables[at], int(self.numbers[at]), cells, self.label)

    def __iter__(self) -> Iterator[Row]:
        for at in range(0, len(self), BATCH):
            parts = (part[at : at + BATCH].tolist() for part in self._by_row)
            for table, number, start, end in zip(*parts, strict=True):
                yield Row(table, number, self.cells[start:end].tolist(), self.label)

    def take(self, which: slice | list[int] | NDArray[Any]) -> Self:
        return type(self)(self.cells, self.label, *(part[which] for part in self._by_row))

    def without(self, rows: list[int]) -> Self:
        return self.take(np.delete(np.arange(len(self)), rows)) if rows else self

    def column(self, at: int) -> list[str]:
        found = self.cells.take(self.starts + at, mode="clip")
        found[self.starts + at >= self.ends] = ""
        return list(found.tolist())

    def replace(self, column: int, changes: Mapping[int, str]) -> None:
        """Change some rows' cells in one column."""
        self.cells[self.starts[list(changes)] + column] = np.array([*changes.values()], object)

    def holding(self, is_wanted: Callable[[str], object]) -> list[int]:
        """Return the rows that hold such a cell."""
        wanted = set(filter(is_wanted, set(self.cells)))
        marked = np.fromiter(map(wanted.__contains__, self.cells) if wanted else (), bool)
        places = np.flatnonzero(marked)
        found = places.searchsorted(self.starts) < places.searchsorted(self.ends)
        return list(np.flatnonzero(found).tolist())

    def filled_beyond(self, width: int) -> list[int]:
        """Return the rows that have something after so many cells."""
        wide = np.flatnonzero(self.ends - self.starts > width)
        rows = zip(wide.tolist(), self.take(wide), strict=True)
        return [at for at, row in rows if "".join(row.cells[width:]).strip()]

    @property
    def _by_row(self) -> tuple[NDArray[Any], ...]:
        return self.tables, self.numbers, self.starts, self.ends
