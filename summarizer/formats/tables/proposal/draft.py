"""A table's meanings while they are being proposed, and the questions that they raise."""

from collections.abc import Iterator
from itertools import groupby

from summarizer.formats.entries import Context
from summarizer.formats.faults import AmbiguousError
from summarizer.formats.tables.attributes import usual_meaning
from summarizer.formats.tables.columns import ASIDES, PARTS, chosen_meanings, fold
from summarizer.formats.tables.table import Table
from summarizer.messages import _, gettext_noop

MAY_NUMBER = gettext_noop("%(columns)s may number the rows or the texts. What does it mean?")


class Draft:
    """A meaning that an option has chosen is never changed, and never asked about."""

    def __init__(self, table: Table, context: Context) -> None:
        self.table, self.context = table, context
        self.questions: list[AmbiguousError] = []
        self.totals: list[str] = []  # the places of the rows left out
        self.chosen = chosen_meanings(context.options.column, table.place, table.headers)
        taken = set(self.chosen.values()) - {"position"}
        table.meanings = [
            self.chosen.get(at, "" if meaning in taken else meaning)
            for at, meaning in enumerate(table.meanings)
        ]

    def assign(self, columns: list[int], meaning: str) -> None:
        for at in columns:
            self.table.meanings[at] = self.chosen.get(at, meaning)

    def ask(self, columns: list[int], question: str, *meanings: str) -> None:
        """Ask about each run of neighbouring columns that no option has settled."""
        unsettled = enumerate(at for at in sorted(columns) if at not in self.chosen)
        for _offset, run in groupby(unsettled, lambda pair: pair[1] - pair[0]):
            headers = [self.table.headers[at] for _number, at in run]
            name = headers[0] if len(headers) == 1 else f"{headers[0]}..{headers[-1]}"
            listed = ", ".join(f'"{header[:40]}"' for header in headers[:30])
            totals = [_("%(place)s holds totals.") % {"place": p} for p in self.totals[:1]]
            message = " ".join([_(question) % {"columns": listed}, *totals])
            choices = [f"{name}={meaning}" for meaning in meanings]
            self.questions.append(AmbiguousError(message, "column", choices))

    def unknown(self, *also: str) -> Iterator[tuple[int, list[str]]]:
        """Yield the columns that nothing explains yet, with their cells."""
        for at in self.table.columns("", *also):
            aside = fold(self.table.headers[at]) in ASIDES | PARTS or usual_meaning(self.table, at)
            if at not in self.chosen and not aside:
                yield at, self.table.cells(at)
