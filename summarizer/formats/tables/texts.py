"""Tables with a row for each text, for each sentence, or for each vote."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice, pairwise
from typing import Any

from summarizer.formats.entries import Context, Entry, Record
from summarizer.formats.files import File
from summarizer.formats.jsonl import parse_json
from summarizer.formats.limits import MAX_NAME, MAX_SENTENCES, Unit, check_count
from summarizer.formats.prose import prose_record
from summarizer.formats.tables.columns import TEXT_FIELDS, ask_for_text, fold, role_of
from summarizer.formats.tables.table import PARAGRAPH, POSITION, Row, Table, whole_number
from summarizer.formats.tables.votes import holds_votes, read_votes
from summarizer.messages import _
from summarizer.text import CITATION_KEYS, EXCLUDED, SIMULATED, CorpusError

STRUCTURED = frozenset({"ballots", "paragraphs", "headings", EXCLUDED, SIMULATED})
TEXT_OR_NAME = frozenset({"text", "article", "document", "記事", "文章", "テキスト"})


def is_understood(table: Table) -> bool:
    return holds_votes(table) or "text" in table.roles or "sentence" in table.roles


def read_table(table: Table, file: File, context: Context) -> Iterator[Entry]:
    if not is_understood(table):
        raise ask_for_text(table.headers)
    context.headers.update(dict.fromkeys(table.headers))
    if holds_votes(table):
        return read_votes(table, context)
    if "sentence" in table.roles and not table.exported:
        table = _with_grouping(replace(table, rows=_listed(table)), context.options.text_column)
    if "text" in table.roles and not table.exported:
        return _by_text(table, context)
    return _by_sentence(table, file, context)


def _listed(table: Table) -> list[Row]:
    """Hold a table by sentence, stopping as soon as one text is sure to be too long."""
    rows: list[Row] = []
    naming = [role for role in ("id", "title", "text") if role in table.roles]
    for _name, run in groupby(table.rows, lambda row: [table.cell(row, role) for role in naming]):
        alike = list(islice(run, MAX_SENTENCES + 1))
        check_count(len(alike), MAX_SENTENCES, Unit.SENTENCES_IN_ONE_TEXT)
        rows += alike
    return rows


def _with_grouping(table: Table, text_column: str | None) -> Table:
    """Tell by their cells the columns that name texts from those that number sentences."""
    roles = dict(table.roles)
    if "text" in roles:
        names = [table.cell(row, "text") for row in table.rows]
        header = fold(table.header("text"))
        repeats = len(set(names)) < len(names) or "" in names
        could_name = header in TEXT_OR_NAME and header != fold(text_column or "")
        if not (could_name and repeats and max(map(len, names)) <= MAX_NAME):
            return table
        column = roles.pop("text")
        roles.setdefault("title" if "id" in roles else "id", column)
    ids = [table.cell(row, "id") for row in table.rows]
    if table.has_vague_id and len(ids) > 1 and all(ids):
        shuffled = "position" in roles and len(set(ids)) < len(ids)
        if not shuffled and all(one != other for one, other in pairwise(ids)):
            column = roles.pop("id")
            if all(map(str.isdecimal, ids)):
                roles.setdefault("position", column)
    return replace(table, roles=roles)


def _by_text(table: Table, context: Context) -> Iterator[Record]:
    ours = {column: role for role, column in table.roles.items() if role in TEXT_FIELDS}
    keys: list[str] = []
    for column, header in enumerate(table.headers):
        taken = header in keys or header.lower() in TEXT_FIELDS
        keys.append(ours.get(column) or (f"{header} {column + 1}" if taken else header))
    for row in table.rows:
        with context.faults.at(row.place):
            table.check_width(row)
            fields: dict[str, Any] = {"text": ""}
            for column, key in enumerate(keys):
                if not (cell := table.at(row, column)):
                    continue
                if key.lower() not in STRUCTURED:
                    fields[key] = cell
                elif cell[0] in "[{":
                    fields[key] = parse_json(cell)
                else:
                    fields[f"{key} {column + 1}"] = cell  # a count, say
            if "id" in fields:
                fields["id"] = table.id_prefix + fields["id"]
            yield Record(row.place, fields, loose_id="id" in fields)


def _by_sentence(table: Table, file: File, context: Context) -> Iterator[Record]:
    """Gather each text's rows. A blank id continues the text above, as in merged cells."""
    texts: dict[str, list[Row]] = defaultdict(list)
    naming, name = "id" if "id" in table.roles else "title", ""
    for row in table.rows:
        name = table.cell(row, naming) or name
        check_count(len(texts[name]) + 1, MAX_SENTENCES, Unit.SENTENCES_IN_ONE_TEXT)
        with context.faults.at(row.place):
            table.check_width(row)
            if not table.cell(row, "sentence").strip():
                raise CorpusError(_("the sentence is empty"))
            for role, what in [("position", POSITION), ("paragraph", PARAGRAPH)]:
                if cell := table.cell(row, role):
                    whole_number(cell, what)
            texts[name].append(row)
    of_sheet = {"id": f"{file.path.stem}/{table.sheet}"[-MAX_NAME:], "title": table.sheet}
    for name, rows in texts.items():
        if rows:
            with context.faults.at(rows[0].place):
                if not table.exported:
                    _check_one_text(table, rows)
                fields = _text_fields(table, _in_order(table, rows))
                if "id" in fields:
                    fields["id"] = table.id_prefix + fields["id"]
                if table.sheet and not name:
                    fields = of_sheet | fields
                loose = "id" in fields and not table.exported
                yield Record(rows[0].place, fields, loose) if name else prose_record(file, **fields)


def _check_one_text(table: Table, rows: list[Row]) -> None:
    """Refuse rows that seem to be of several texts."""
    advice = _('head the column that tells the texts apart "text_id"')
    if len({table.cell(row, "title") for row in rows} - {""}) > 1:
        raise CorpusError(
            _('rows with one "%(header)s" have several titles; %(advice)s')
            % {"header": table.header("id"), "advice": advice}
        )
    for at, header in enumerate(table.headers if "id" not in table.roles else []):
        if role_of(header) not in ("", "id", "genre") or not table.at(rows[0], at):
            continue
        runs = [cell for cell, _ in groupby(filter(None, (table.at(row, at) for row in rows)))]
        if 1 < len(runs) == len(set(runs)) < len(rows):
            raise CorpusError(
                _('"%(header)s" may part several texts; %(advice)s, or remove it')
                % {"header": header[:40], "advice": advice}
            )
    places = [
        tuple(table.cell(row, role) for role in ("position", "paragraph", "heading"))
        for row in rows
        if table.cell(row, "position")
    ]
    # A paragraph's number may stand on its first row only.
    merged = "paragraph" in table.roles and not all(paragraph for _, paragraph, _ in places)
    if len(set(places)) < len(places) and not merged:
        raise CorpusError(
            _(
                '"%(header)s" repeats within one text; %(advice)s, or the one that '
                'numbers the paragraphs "paragraph"'
            )
            % {"header": table.header("position"), "advice": advice}
        )


def _in_order(table: Table, rows: list[Row]) -> list[Row]:
    """Undo any sorting. A gap would shift the sentences under their ballots."""
    cells = [table.cell(row, "position") for row in rows]
    if not all(cells):
        return rows
    positions = [whole_number(cell, POSITION) for cell in cells]
    if table.exported and sorted(positions) != list(range(len(rows))):
        raise CorpusError(_("the text's positions must run from 0, with none missing or repeated"))
    if len(set(positions)) < len(rows):  # counted within each paragraph
        return rows
    return [row for _, row in sorted(zip(positions, rows, strict=True))]


def _text_fields(table: Table, rows: list[Row]) -> dict[str, Any]:
    def first(role: str) -> str:
        return next(filter(None, (table.cell(row, role) for row in rows)), "")

    def paragraph(row: Row) -> tuple[int, str]:
        number = whole_number(table.cell(row, "paragraph") or "0", PARAGRAPH)
        return number, table.cell(row, "heading")

    runs = groupby(rows, paragraph)
    paragraphs = [(heading, list(run)) for (_, heading), run in runs]
    headings = [heading or None for heading, _ in paragraphs]
    others = parse_json(first("other_keys") or "{}")
    if not isinstance(others, dict):
        raise CorpusError(_("other_keys must hold a JSON object"))
    return {
        **{role: value for role in TEXT_FIELDS if (value := first(role))},
        "headings": headings if any(headings) else [],
        **others,
        **{
            header: cell
            for at, header in enumerate(table.headers)
            if header.lower() in CITATION_KEYS and at not in table.roles.values()
            for cell in islice(filter(None, (table.at(row, at) for row in rows)), 1)
        },
        "paragraphs": [[table.cell(row, "sentence") for row in run] for _, run in paragraphs],
    }
