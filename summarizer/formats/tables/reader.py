"""Reading a table in two steps: propose a layout, then read by it."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from summarizer.formats.entries import Context, Entry, Later
from summarizer.formats.faults import AmbiguousError
from summarizer.formats.files import File
from summarizer.formats.options import MEANINGS
from summarizer.formats.report import ROWS, Column, Layout
from summarizer.formats.tables.attributes import read_people
from summarizer.formats.tables.cells import loosely
from summarizer.formats.tables.columns import ask_for_text
from summarizer.formats.tables.exports import OWN_COLUMNS
from summarizer.formats.tables.forms import read_ballots
from summarizer.formats.tables.proposal import Proposal
from summarizer.formats.tables.table import HEAD, PERSON, Table, is_prose
from summarizer.formats.tables.texts import by_sentence, by_text, texts_under_votes
from summarizer.formats.tables.votes import read_tally, read_votes
from summarizer.messages import _
from summarizer.text import CorpusError


def read_table(table: Table, file: File, context: Context) -> Iterator[Entry]:
    context.headers.update(dict.fromkeys(table.headers))
    proposal, kind = Proposal(table, context), table.row_kind
    has_wording = kind == "sentence" or (kind == "text" and any(map(is_prose, table.cells("text"))))
    if (has_wording and not table.has("", "picked", "marks")) or (kind and not table.rows):
        yield from _read(proposal, file, context)
    else:  # it may refer to texts that come later in the import
        yield Later(table.place, partial(_read, proposal, file, context), has_wording)


def _read(proposal: Proposal, file: File, context: Context) -> Iterator[Entry]:
    proposal.make()
    table, kind = proposal.table, proposal.table.row_kind
    columns = {
        header: Column(table.meanings[at], _examples(table, at))
        for at, header in enumerate(table.headers)
    }
    context.report.layouts[table.place] = Layout(table.place, kind, columns, table.encoding)
    if proposal.questions:
        raise proposal.questions[0]
    if not kind:
        prose = any(is_prose(cell) for row in islice(table.rows, HEAD) for cell in row.cells)
        dropped = set(proposal.chosen.values()) == {"ignore"} and context.texts.any_read
        if not (table.optional or dropped or (context.texts.any_read and not prose)):
            question = ask_for_text(table.headers)
            hint = [_("If it holds votes, import their texts with it.")] * table.has("annotator")
            raise AmbiguousError("\n".join([str(question), *hint]), "text_column", question.choices)
        context.report.leave_out(table.place, _("no texts or votes were found"))
        return
    _check_meanings(table)
    own = OWN_COLUMNS if table.exported else set()
    ignored = [name for name, c in columns.items() if c.meaning == "ignore" and name not in own]
    if ignored := [
        name for name in ignored if not name.startswith("column ") or columns[name].examples
    ]:
        context.report.leave_out(table.place, ", ".join(f'"{name[:40]}"' for name in ignored))
    if kind == "text":
        yield from by_text(table, context)
        return
    if not table.exported:
        _unify_spellings(table, context)
    yield from read_people(table, context)
    if kind == "ballot":
        yield from read_ballots(table, file, context)
    elif kind == "vote":
        yield from texts_under_votes(table, file, context)
        yield from read_votes(table, context)
    elif table.has("sentence"):
        yield from by_sentence(table, file, context)
    elif kind == "sentence":
        yield from read_tally(table, context)


def _check_meanings(table: Table) -> None:
    """Refuse a choice of meanings by which a column would be passed over."""
    several = {"marks", "sentence_marks", "choices", "attribute", "keep", "ignore"}
    several |= {"position"} if table.row_kind == "vote" else set()
    for header, meaning in zip(table.headers, table.meanings, strict=True):
        named = {"header": header[:40], "meaning": _(MEANINGS[meaning])}
        if meaning != "ignore" and not table.uses(meaning):
            message = _('"%(header)s" cannot mean "%(meaning)s" in a table with %(row)s')
            raise CorpusError(message % (named | {"row": _(ROWS[table.row_kind])}))
        if meaning not in several and table.header(meaning) != header:
            message = _('"%(header)s" and "%(other)s" cannot both mean "%(meaning)s"')
            raise CorpusError(message % (named | {"other": table.header(meaning)[:40]}))


def _examples(table: Table, column: int) -> list[str]:
    cells = filter(None, table.cells(column))
    return [cell[:60].replace("\0", "") for cell in islice(cells, 3)]


def _unify_spellings(table: Table, context: Context) -> None:
    """An id typed in another case or width names the same text, student or group."""
    for at in table.columns("id" if table.has("id") else "title", *PERSON):
        cells, spelt = table.cells(at), dict[str, str]()
        describes = table.meanings[at] in ("group", "attribute")
        exact = {} if describes else context.texts.names(table.meanings[at])
        defines = table.row_kind == "sentence" and table.has("sentence")
        if not defines:
            spelt = {loosely(name): name for name in exact}
        firsts = {cell: spelt.setdefault(loosely(cell), cell) for cell in dict.fromkeys(cells)}
        changed = {
            cell: first
            for cell, first in firsts.items()
            if cell and cell != first and (cell not in exact or defines)
        }
        if changed:
            table.rows.replace(at, {n: changed[c] for n, c in enumerate(cells) if c in changed})
        for cell, first in changed.items():
            message = _('"%(cell)s" is read as "%(first)s"')
            context.report.note(table.place, message % {"cell": cell[:40], "first": first[:40]})
