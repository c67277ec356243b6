"""Reading a table in two steps: propose a layout, then read by it."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from summarizer.formats.entries import Context, Entry, Later
from summarizer.formats.files import File
from summarizer.formats.report import Column, Layout
from summarizer.formats.tables.cells import plain
from summarizer.formats.tables.columns import ask_for_text
from summarizer.formats.tables.forms import read_ballots
from summarizer.formats.tables.proposal import Proposal
from summarizer.formats.tables.table import Table, is_prose
from summarizer.formats.tables.texts import by_sentence, by_text, texts_under_votes
from summarizer.formats.tables.votes import read_votes
from summarizer.messages import _


def read_table(table: Table, file: File, context: Context) -> Iterator[Entry]:
    context.headers.update(dict.fromkeys(table.headers))
    proposal = Proposal(table, context)
    is_prose_table = table.row_kind == "text" and any(map(is_prose, table.cells("text")))
    if table.row_kind == "sentence" or is_prose_table or (table.row_kind and not table.rows):
        yield from _read(proposal, file, context)
    else:  # it may refer to texts that come later in the import
        yield Later(table.place, partial(_read, proposal, file, context))


def _read(proposal: Proposal, file: File, context: Context) -> Iterator[Entry]:
    proposal.make()
    table = proposal.table
    columns = [
        Column(header, meaning, _examples(table, at))
        for at, (header, meaning) in enumerate(zip(table.headers, table.meanings, strict=True))
    ]
    kind = table.row_kind
    context.report.layouts[table.place] = Layout(table.place, kind, columns, table.encoding)
    if proposal.questions:
        raise proposal.questions[0]
    if not kind and not table.optional and len(proposal.chosen) < len(columns):
        raise ask_for_text(table.headers)
    if not kind:
        context.report.leave_out(table.place, _("no texts or votes were found"))
        return
    if ignored := [f'"{c.header[:40]}"' for c in columns if c.meaning == "ignore" and c.examples]:
        context.report.leave_out(table.place, ", ".join(ignored))
    if kind == "text":
        yield from by_text(table, context)
        return
    if not table.exported:
        _unify_spellings(table, context)
    if kind == "sentence":
        yield from by_sentence(table, file, context)
    elif kind == "ballot":
        yield from read_ballots(table, context)
    else:
        yield from texts_under_votes(table, file, context)
        yield from read_votes(table, context)


def _examples(table: Table, column: int) -> list[str]:
    cells = filter(None, (table.at(row, column) for row in table.rows))
    return [cell[:60].replace("\0", "") for cell in islice(cells, 3)]


def _unify_spellings(table: Table, context: Context) -> None:
    """An id typed in another case or width names the same text or student."""
    for at in table.columns("id" if table.has("id") else "title", "annotator"):
        cells, spelt = table.cells(at), dict[str, str]()
        exact = context.texts.names(table.meanings[at])
        if table.row_kind != "sentence":
            spelt = {plain(name): name for name in exact}
        for row, cell in zip(table.rows, cells, strict=True):
            first = spelt.setdefault(plain(cell), cell)
            if cell and cell != first and (cell not in exact or table.row_kind == "sentence"):
                row.cells[at] = first
                message = _('"%(cell)s" is read as "%(first)s"')
                context.report.note(table.place, message % {"cell": cell[:40], "first": first[:40]})
