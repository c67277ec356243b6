"""A table of text, written for a terminal, Markdown or LaTeX with users' text left as text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tabulate import tabulate

NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
}
# A formula behind apostrophes gets one more too, so that taking one off is always right.
FORMULA = re.compile(r"[\s']*+[-=+@＝＋－＠]")


def one_line(text: str) -> str:
    """Blank the control characters, which could break a table or steer a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)


def for_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&#~$]", r"\\\g<0>", one_line(text))


def for_latex(text: str) -> str:
    return one_line(text).translate(str.maketrans(LATEX))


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

    def terminal(self) -> str:
        body = self._grid("simple", one_line)
        return "\n".join([one_line(self.title), body, *map(one_line, self.notes)])

    def csv(self) -> str:
        return as_csv([self.header, *self.rows])

    def markdown(self) -> str:
        body = self._grid("pipe", for_markdown)
        return "\n\n".join(
            [f"### {for_markdown(self.title)}", body, *map(for_markdown, self.notes)]
        )

    def latex(self) -> str:
        caption = for_latex(" ".join([f"{self.title}.", *self.notes]))
        body = self._grid("latex_raw", for_latex)
        lines = [r"\begin{table}", r"\centering\footnotesize", rf"\caption{{{caption}}}", body]
        return "\n".join([*lines, r"\end{table}"])

    def _grid(self, style: str, escape: Callable[[str], str]) -> str:
        header, *rows = ([escape(cell) for cell in row] for row in [self.header, *self.rows])
        align = ["left", *["right"] * (len(header) - 1)]
        return tabulate(rows, header, tablefmt=style, colalign=align, disable_numparse=True)
