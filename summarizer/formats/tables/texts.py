"""Tables with a row for each text, or for each sentence."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from summarizer.formats.datasets import dataset_record
from summarizer.formats.documents.prose import prose_record
from summarizer.formats.entries import Context, Entry, Record, Vote
from summarizer.formats.files import File
from summarizer.formats.json_values import parse_json
from summarizer.formats.limits import MAX_NAME, MAX_SENTENCES, Unit, check_count
from summarizer.formats.tables.cells import are_numbers, content_of, numbers_in, without_html
from summarizer.formats.tables.columns import TEXT_FIELDS
from summarizer.formats.tables.forms import sentences_in
from summarizer.formats.tables.rows import Row
from summarizer.formats.tables.table import PARAGRAPH, POSITION, Table, whole_number
from summarizer.formats.tables.votes import Marks
from summarizer.language.fingerprints import squeezed
from summarizer.messages import _
from summarizer.text import EXCLUDED, SIMULATED, CorpusError, Text

STRUCTURED = frozenset({"ballots", "paragraphs", "headings", EXCLUDED, SIMULATED})


def by_text(table: Table, context: Context) -> Iterator[Record]:
    keys: dict[int, str] = {}
    for at, (header, meaning) in enumerate(zip(table.headers, table.meanings, strict=True)):
        if meaning in TEXT_FIELDS and meaning not in keys.values():
            keys[at] = meaning
        elif meaning != "ignore":
            keys[at] = f"{header} {at + 1}" if header.lower() in TEXT_FIELDS else header
    for row in context.progress.through(table.rows, len(table.rows)):
        with context.faults.at(row.place):
            table.check(row)
            fields: dict[str, Any] = {"text": ""}
            content = content_of(table.cell(row, "text"))
            for at, key in keys.items():
                if not (cell := table.at(row, at)):
                    continue
                if key in ("text", "abstract"):
                    fields[key] = content_of(cell) if key == "abstract" else content
                elif key not in TEXT_FIELDS and isinstance(content, list) and _is_list(cell):
                    fields[key] = [whole_number(n, POSITION) for n in numbers_in(cell)]
                elif key.lower() not in STRUCTURED:
                    fields[key] = table.id_prefix + cell if key == "id" else cell
                elif cell[0] in "[{":
                    fields[key] = parse_json(cell)
                else:
                    fields[f"{key} {at + 1}"] = cell  # a count, say
            record = dataset_record(row.place, fields, table.place, context)
            yield record._replace(loose_id="id" in fields)


def _is_list(cell: str) -> bool:
    return are_numbers([cell]) and (cell.startswith("[") or len(numbers_in(cell)) > 1)


def by_sentence(table: Table, file: File, context: Context) -> Iterator[Entry]:
    marks = Marks(table, table.columns("marks"))
    of_sheet = {"id": f"{file.path.stem}/{table.sheet}"[-MAX_NAME:], "title": table.sheet}
    for name, rows in context.progress.through(_grouped(table, context).items()):
        with context.faults.at(rows[0].place):
            rows = _in_order(table, rows)
            fields = _text_fields(table, rows)
            votes = tuple(
                Vote(rows[0].place, "", table.headers[at][:MAX_NAME], marks.picks(rows, at))
                for at in table.columns("marks")
                if any(table.at(row, at) for row in rows)  # or this student did not get the text
            )
            if votes and not table.exported and (text := _known(name, fields, context)):
                yield from (vote._replace(text=text.id) for vote in votes)
                continue
            if "id" in fields:
                fields["id"] = table.id_prefix + fields["id"]
            if table.sheet and not name:
                fields = of_sheet | fields
            loose = "id" in fields and not table.exported
            record = Record(rows[0].place, fields, loose) if name else prose_record(file, **fields)
            yield record._replace(votes=votes)


def _known(name: str, fields: dict[str, Any], context: Context) -> Text | None:
    """Find the text of the study or the import whose sentences these rows repeat."""
    listed = [squeezed(sentence) for paragraph in fields["paragraphs"] for sentence in paragraph]
    texts = filter(None, [context.texts.named(name)] if name else context.texts)
    return next((text for text in texts if list(map(squeezed, text.sentences)) == listed), None)


def texts_under_votes(table: Table, file: File, context: Context) -> Iterator[Record]:
    """A table that lists every sentence for each annotator, picked or not, holds its texts too."""
    if table.exported or not (table.has("picked") and all(table.cells("sentence"))):
        return
    for name, rows in _grouped(table, context).items():
        known = context.texts.named(name) if name else context.texts.only()
        quoted = known and (name or sentences_in(table.cell(rows[0], "sentence"), known))
        if quoted or len({table.cell(row, "picked") for row in rows}) < 2:
            continue
        lists = defaultdict(list)
        for row in rows:
            lists[table.cell(row, "annotator")].append(row)
        with context.faults.at(rows[0].place):
            ordered = [_in_order(table, listed) for listed in lists.values()]
            if len({tuple(table.cell(row, "sentence") for row in one) for one in ordered}) > 1:
                raise CorpusError(
                    _("the annotators' rows list different sentences; import the text with them")
                )
            fields = _text_fields(table, ordered[0])
            yield Record(rows[0].place, {"id": name or file.path.stem, **fields})


def _grouped(table: Table, context: Context) -> dict[str, list[Row]]:
    """Gather each text's rows. A blank id continues the text above, as in merged cells."""
    texts: dict[str, list[Row]] = defaultdict(list)
    naming, name = "id" if table.has("id") else "title", ""
    is_limited, unit = table.row_kind == "sentence", Unit.SENTENCES_IN_ONE_TEXT
    columns = map(table.cells, [naming, "sentence", "position", "paragraph"])
    for row, given, sentence, position, paragraph in zip(table.rows, *columns, strict=True):
        name = given or name
        if is_limited:
            check_count(len(texts.get(name, ())) + 1, MAX_SENTENCES, unit)
        with context.faults.at(row.place):
            table.check(row)
            if not sentence.strip():
                raise CorpusError(_("the sentence is empty"))
            whole_number(position or "0", POSITION)
            whole_number(paragraph or "0", PARAGRAPH)
            texts[name].append(row)
    return texts


def _in_order(table: Table, rows: list[Row]) -> list[Row]:
    """Undo any sorting, and refuse rows that seem to be of several texts."""
    advice = _('head the column that tells the texts apart "text_id"')
    if not table.exported and len({table.cell(row, "title") for row in rows} - {""}) > 1:
        raise CorpusError(
            _('rows with one "%(header)s" have several titles; %(advice)s')
            % {"header": table.header("id"), "advice": advice}
        )
    numbered = [row for row in rows if table.cell(row, "position")]
    positions = [whole_number(table.cell(row, "position"), POSITION) for row in numbered]
    if table.exported and len(numbered) == len(rows) and set(positions) != set(range(len(rows))):
        raise CorpusError(_("the text's positions must run from 0, with none missing or repeated"))
    if len(set(positions)) == len(rows):
        return [row for _position, row in sorted(zip(positions, rows, strict=True))]
    # They may count within each paragraph, whose number may stand on its first row only.
    places = [[table.cell(r, m) for m in ("paragraph", "heading", "position")] for r in numbered]
    merged = table.has("paragraph") and not all(place[0] for place in places)
    if len(set(map(tuple, places))) < len(places) and not merged:
        raise CorpusError(
            _(
                '"%(header)s" repeats within one text; %(advice)s, or the one that '
                'numbers the paragraphs "paragraph"'
            )
            % {"header": table.header("position"), "advice": advice}
        )
    return rows


def _text_fields(table: Table, rows: list[Row]) -> dict[str, Any]:
    def first(column: int) -> str:
        return next(filter(None, (table.at(row, column) for row in rows)), "")

    def paragraph(row: Row) -> tuple[int, str]:
        number = whole_number(table.cell(row, "paragraph") or "0", PARAGRAPH)
        return number, table.cell(row, "heading")

    def sentence(row: Row) -> str:
        cell = table.cell(row, "sentence")
        return cell if is_exact else without_html(cell)

    is_exact = table.exported or table.has("annotator")
    paragraphs = [(heading, list(run)) for (_number, heading), run in groupby(rows, paragraph)]
    headings = [heading or None for heading, _run in paragraphs]
    others = parse_json(next(map(first, table.columns("other_keys")), "") or "{}")
    if not isinstance(others, dict):
        raise CorpusError(_("other_keys must hold a JSON object"))
    return {
        **{table.meanings[at]: first(at) for at in table.columns(*TEXT_FIELDS) if first(at)},
        "headings": headings if any(headings) else [],
        **others,
        **{table.headers[at]: first(at) for at in table.columns("keep") if first(at)},
        "paragraphs": [list(map(sentence, run)) for _heading, run in paragraphs],
    }
