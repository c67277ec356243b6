"""How an import read its files, and what it left out."""

from dataclasses import dataclass, field

from summarizer.messages import _, gettext_noop

ROWS = {
    "text": gettext_noop("a row for each text"),
    "sentence": gettext_noop("a row for each sentence"),
    "vote": gettext_noop("a row for each vote"),
    "ballot": gettext_noop("a row for each ballot"),
    "annotator": gettext_noop("a row for each annotator"),
    "": gettext_noop("no texts or votes were found"),
}


@dataclass
class Column:
    meaning: str  # one of MEANINGS
    examples: list[str]


@dataclass
class Layout:
    """How one table is read."""

    place: str
    row: str  # one of ROWS
    columns: dict[str, Column]  # by header
    encoding: str = ""  # a workbook has none
    first_position: int | None = None  # where it numbers the sentences of votes

    def __str__(self) -> str:
        parts = [_(ROWS[self.row]), self.encoding]
        if self.first_position is not None:
            parts.append(_("sentences count from %(first)s") % {"first": self.first_position})
        headers: dict[str, list[str]] = {}
        for header, column in self.columns.items():
            headers.setdefault(column.meaning, []).append(f'"{header[:40]}"')
        parts += (f"{', '.join(names)} = {meaning}" for meaning, names in headers.items())
        return f"{self.place}: " + "; ".join(filter(None, parts))


@dataclass
class Report:
    """Filled as the files are read, so that it is there after a question or a fault too."""

    layouts: dict[str, Layout] = field(default_factory=dict)  # by place
    notes: dict[str, None] = field(default_factory=dict)  # each once, in order

    def note(self, place: str, message: str) -> None:
        self.notes[f"{place}: {message}"] = None

    def leave_out(self, place: str, reason: object) -> None:
        self.note(place, _("left out (%(reason)s)") % {"reason": reason})
