"""A table of text, written for a terminal, CSV, Markdown or LaTeX with users' text left as text."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from summarizer.latex import Interval, floats, interval_floats, join_floats
from summarizer.messages import _

NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
# A formula behind apostrophes gets one more too, so that taking one off is always right.
FORMULA = re.compile(r"[\s']*+[-=+@＝＋－＠]")


def one_line(text: str) -> str:
    """Blank the control characters, which could break a table or steer a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)


def for_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&#~$]", r"\\\g<0>", one_line(text))


def for_spreadsheet(text: str) -> str:
    """Keep a spreadsheet from taking text for a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def from_spreadsheet(cell: str) -> str:
    """Undo `for_spreadsheet`."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_for_cell, row) for row in rows)
    return out.getvalue()


def _for_cell(value: object) -> object:
    return (
        for_spreadsheet(value) if isinstance(value, str) and not NUMBER.fullmatch(value) else value
    )


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    # A page says these two once for all its tables, but a table in a file must carry them.
    cautions: Sequence[str] = ()
    legend: Sequence[str] = ()  # only in LaTeX
    intervals: Collection[int] = ()  # the columns that hold an interval for the column before
    plot: Mapping[str, Sequence[Interval]] = field(default_factory=dict)  # a figure, in LaTeX

    @property
    def all_notes(self) -> list[str]:
        return list(dict.fromkeys([*self.cautions, *self.notes]))

    def with_cautions(self, cautions: Iterable[str]) -> Self:
        return replace(self, cautions=[*cautions, *self.cautions])

    def terminal(self) -> str:
        body = self._grid("simple", one_line)
        return "\n".join([one_line(self.title), body, *map(one_line, self.notes)])

    def csv(self) -> str:
        """Any notes stand in a last column, on every row, so that no filter loses them."""
        if not (notes := " ".join(self.all_notes)):
            return as_csv([self.header, *self.rows])
        return as_csv([[*self.header, "notes"], *([*row, notes] for row in self.rows)])

    def markdown(self) -> str:
        body = self._grid("pipe", for_markdown)
        return "\n\n".join(
            [f"### {for_markdown(self.title)}", body, *map(for_markdown, self.notes)]
        )

    def latex(self) -> str:
        return as_latex([self])

    def _grid(self, style: str, escape: Callable[[str], str]) -> str:
        from tabulate import tabulate  # a seventh of the time that `summarize` takes to start

        header, *rows = ([escape(cell) for cell in row] for row in [self.header, *self.rows])
        align = ["left", *["right"] * (len(header) - 1)]
        return tabulate(rows, header, tablefmt=style, colalign=align, disable_numparse=True)


def as_latex(tables: Iterable[Table]) -> str:
    written: list[str] = []
    for table in tables:
        lines = [[*table.all_notes, *table.legend], table.header, *table.rows]
        notes, header, *rows = (list(map(one_line, line)) for line in lines)
        written += floats(one_line(table.title), header, rows, notes, table.intervals)
        plotted = [
            row._replace(label=one_line(row.label))
            for heading, rows in table.plot.items()
            for row in [Interval(heading), *rows]
        ]
        caption = _("%(title)s; differences with their intervals (95%%)") % {"title": table.title}
        written += interval_floats(one_line(caption), plotted, list(map(one_line, table.cautions)))
    return join_floats(written)
