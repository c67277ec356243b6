"""From a system's file, as a table or as JSON, to a score for each sentence."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from summarizer.formats.faults import AmbiguousError, Faults
from summarizer.formats.files import Source, file_of
from summarizer.formats.json_values import line_place, parse_json
from summarizer.formats.limits import MAX_ROWS, check_lines
from summarizer.formats.options import ReadOptions
from summarizer.formats.systems.columns import ColumnReader, Entry
from summarizer.formats.tables.cells import plain
from summarizer.formats.tables.columns import role_of
from summarizer.formats.tables.delimited import pasted_grid
from summarizer.formats.tables.rows import Rows
from summarizer.formats.tables.table import Table, find_table
from summarizer.formats.tables.workbook import as_pasted
from summarizer.messages import _, quoted
from summarizer.text import CorpusError, Text


@dataclass
class SystemFile:
    scores: dict[str, list[float]] = field(default_factory=dict)  # by text; a pick is 1, others 0
    notes: list[str] = field(default_factory=list)  # how it was read, and what was left out


def read_system(
    source: Source,
    texts: Sequence[Text],
    options: ReadOptions | None = None,
    score_column: str | None = None,
) -> SystemFile:
    """Read a table or JSON. Of the options, the encoding and the first position apply."""
    options, faults, read = options or ReadOptions(), Faults(), SystemFile()
    place, by_id = file_of(source).place, {text.id: text for text in texts}
    with faults.at(place):
        reader = ColumnReader(_table(source, options.encoding, read.notes), texts, read.notes)
        entries = reader.entries(score_column, faults)
        faults.check()
        first = _first_position(entries, by_id, options, are_picks=reader.are_picks)
        for key, own in entries.items():
            with faults.at(f'{place}, "{key[:60]}"'):
                read.scores[key] = _scores(by_id[key], own, first or 0, are_picks=reader.are_picks)
        if first is not None:
            read.notes.append(_("Sentences are counted from %(first)d.") % {"first": first})
    try:
        faults.check()
    except CorpusError as error:  # a fault often follows from how the file was read
        raise CorpusError("\n".join([str(error), *read.notes])) from None
    return read


def _table(source: Source, encoding: str | None, notes: list[str]) -> Table:
    content, other_sheets = as_pasted(source, encoding)
    check_lines(content, MAX_ROWS)
    if other_sheets:
        notes.append(_("Left out: %(what)s.") % {"what": quoted(other_sheets)})
    content = re.sub(r"\A\s*```\w*|```\s*\Z", "", content)  # as a language model answers
    is_json = content.lstrip().startswith(("{", "["))
    grid = _json_grid(content) if is_json else pasted_grid(content)
    table = find_table(Rows.of(grid, file_of(source).place), None)
    if table is None or not table.rows:
        raise CorpusError(_("it holds no table of scores or picks"))
    return table


def _json_grid(content: str) -> Iterator[list[str]]:
    """Lay out a list or lines of records, or one object by id."""
    records: list[object] = []
    if re.match(r"\s*\{.*\}\s*[\r\n]\s*\{", content):
        for number, line in enumerate(re.split(r"\r\n?|\n", content), 1):
            try:
                records += [parse_json(line)] if line.strip() else []
            except CorpusError as error:
                raise CorpusError(f"{line_place(number)}: {error}") from None
    elif isinstance(whole := parse_json(content), list):
        records = whole
    elif isinstance(whole, dict):
        is_record = any(role_of(key) == "id" for key in whole)
        by_id = (
            {"id": k} | (v if isinstance(v, dict) else {"scores": v}) for k, v in whole.items()
        )
        records = [whole] if is_record else list(by_id)
    rows = [record for record in records if isinstance(record, dict)]
    if len(rows) < len(records):
        raise CorpusError(_('each record must be an object, such as {"id": "a", "scores": [1, 0]}'))
    yield (headers := list({key: None for row in rows for key in row}))
    for row in rows:
        yield ["" if row.get(key) is None else str(row[key]) for key in headers]


def _first_position(
    entries: dict[str, list[Entry]],
    texts: dict[str, Text],
    options: ReadOptions,
    *,
    are_picks: bool,
) -> int | None:
    """Return the number of a text's first sentence, or None if the file has no numbers."""
    numbers = {key: {e.number for e in own} - {None} for key, own in entries.items()}
    if not any(numbers.values()):
        return None
    if options.first_position:
        return int(options.first_position)
    if any(0 in own for own in numbers.values()):
        return 0
    if not are_picks or any(len(texts[key]) in own for key, own in numbers.items()):
        return 1
    raise AmbiguousError(_("is a text's first sentence number 0 or 1?"), "first_position", "01")


def _scores(text: Text, entries: list[Entry], first: int, *, are_picks: bool) -> list[float]:
    counts, places = {"given": len(entries), "length": len(text)}, defaultdict(list)
    if not are_picks and len(entries) != len(text):
        raise CorpusError(_("it must score each sentence: %(length)d, not %(given)d") % counts)
    for position, sentence in enumerate(text.sentences if any(e.wording for e in entries) else ()):
        places["".join(plain(sentence).split())].append(position)
    found: dict[int, float] = {}
    for position, entry in enumerate(entries):
        if entry.wording and not (same := places["".join(plain(entry.wording).split())]):
            message = _('the text has no sentence "%(sentence)s", or has it less often')
            raise CorpusError(message % {"sentence": entry.wording[:60]})
        at = same.pop(0) if entry.wording else position
        if entry.number is not None and not 0 <= (at := entry.number - first) < len(text):
            message = _("there is no sentence %(number)d; they run from %(first)d to %(last)d")
            ends = {"first": first, "last": len(text) - 1 + first}
            raise CorpusError(message % {"number": entry.number, **ends})
        if at in found:
            raise CorpusError(_("sentence %(number)d stands twice") % {"number": at + first})
        found[at] = entry.score
    return [found.get(position, 0.0) for position in range(len(text))]
