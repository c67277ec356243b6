"""JSON Lines, and JSON that holds one text or a list of them."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any

from summarizer.formats.datasets import foreign_record
from summarizer.formats.decoding import decode
from summarizer.formats.entries import Context, Entry, Record
from summarizer.formats.files import File
from summarizer.formats.json_values import line_place, parse_json
from summarizer.formats.limits import MAX_JSON_RECORD, MAX_ROWS, check_lines, check_size
from summarizer.formats.tables.cells import are_sentences
from summarizer.formats.tables.columns import find_roles, fold
from summarizer.formats.tables.reader import read_table
from summarizer.formats.tables.rows import Rows
from summarizer.formats.tables.table import find_table
from summarizer.messages import _, gettext_noop
from summarizer.text import CorpusError, Text, record_from_text

# Not splitlines(), which also breaks at separators that JSON allows inside a string.
LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")


def write_corpus(texts: Iterable[Text], path: str | PathLike[str]) -> None:
    with Path(path).open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(corpus_lines(texts))


def corpus_lines(texts: Iterable[Text]) -> Iterator[str]:
    for text in texts:
        yield json.dumps(record_from_text(text), ensure_ascii=False) + "\n"


def read_json(file: File, context: Context) -> Iterator[Entry]:
    content, one_value = file.read(), file.extension == ".json"
    _check_lengths(content, one_value=one_value)
    column, rows = context.options.text_column, list[dict[str, Any]]()
    entries = _entries(decode(content, context.options.encoding), context, one_value=one_value)
    first = list(islice(entries, 2))
    of_one_text = _open_one_text([entry for _where, entry in first], column)
    for where, entry in chain(first, entries):
        place = f"{file.place}, {where}"
        with context.faults.at(place):
            value = parse_json(entry) if isinstance(entry, str) else entry
            if not isinstance(value, dict):
                yield Record(place, value)
                continue
            if column or context.options.column:
                context.headers.update(dict.fromkeys(value))
            keys = set(map(fold, value))
            if "paragraphs" in keys and (not column or fold(column) not in keys - {"paragraphs"}):
                yield Record(place, value)
            elif of_one_text or _is_row(value, column):
                rows.append(value)
            else:
                yield foreign_record(place, value, file.place, context)
    if rows:
        headers = list({key: None for row in rows for key in row})
        cells = (["" if row.get(k) is None else str(row[k]) for k in headers] for row in rows)
        # Counted from 0, so that a record's row has its number.
        if table := find_table(Rows.of(chain([headers], cells), file.place, first=0), column):
            yield from read_table(table, file, context)


def _check_lengths(content: bytes, *, one_value: bool) -> None:
    """Refuse a huge text before it is decoded, which takes several times its size."""
    head = content[:1000].lstrip(b"\xef\xbb\xbf \t\r\n")
    ends = [b"\n", b"\r"]  # what stands between two texts at the latest
    if re.match(rb'\[\s*"|\{\s*"columns"', head):  # bare strings, or rows of them
        ends = [b'",', b'"]']
    elif one_value or head.startswith(b"["):
        ends = [b'":', b'" :', b"}"]
    start = 0
    while len(content) - start > MAX_JSON_RECORD:
        end = max(content.rfind(mark, start, start + MAX_JSON_RECORD + 1) for mark in ends)
        if end < 0:
            check_size(len(content) - start, MAX_JSON_RECORD, gettext_noop("one text in JSON"))
        start = end + 1


def _is_row(record: dict[str, Any], text_column: str | None) -> bool:
    """Whether a record is a sentence or a vote, as a data frame writes its rows."""
    roles = find_roles(list(record), text_column, ask=False)
    if "text" in roles:
        numbering = fold(list(record)[roles["position"]]) if "position" in roles else ""
        return numbering.startswith(("sent", "文"))
    if "sentence" in roles:
        return not isinstance(list(record.values())[roles["sentence"]], list)
    return "annotator" in roles and "position" in roles


def _open_one_text(entries: list[object], text_column: str | None) -> bool:
    """Whether a file opens with two one-sentence "texts" of one id or title."""
    names = []
    for entry in entries:
        with suppress(CorpusError):  # named when its turn comes
            record = parse_json(entry) if isinstance(entry, str) else entry
            if isinstance(record, dict) and len(str(entry)) < 2000 and "id" not in record:
                roles, values = find_roles(list(record), text_column, ask=False), [*record.values()]
                single = "text" in roles and are_sentences([str(values[roles["text"]])])
                if single and not any(isinstance(v, list | dict) for v in values):
                    names += [values[roles[role]] for role in ("id", "title") if role in roles][:1]
    return len(names) == 2 and names[0] == names[1] and names[0] not in ("", None)


def _entries(content: str, context: Context, *, one_value: bool) -> Iterator[tuple[str, object]]:
    """Yield each text's place with its line, or with its record if the file is one JSON value."""
    try:
        whole = _unwrapped(parse_json(content.strip()))
    except CorpusError:
        if one_value and content.strip() and not re.match(r"\s*\{.*\}\s*[\r\n]\{", content):
            raise
        check_lines(content, MAX_ROWS)
        matches = context.progress.through(LINE.finditer(content), content.count("\n") + 2)
        lines = enumerate((match[1].strip() for match in matches), 1)
        yield from ((line_place(number), line) for number, line in lines if line)
        return
    del content
    if not isinstance(whole, list):
        yield line_place(1), whole
        return
    for number, item in enumerate(context.progress.through(whole), 1):
        yield (
            _("item %(number)s") % {"number": number},
            {"text": item} if isinstance(item, str) else item,
        )


def _unwrapped(value: object) -> object:
    """Take the records out of an object such as {"texts": […]}, or out of a data frame."""
    if not isinstance(value, dict) or not value:
        return value
    match value:
        case {"columns": list(names), "data": list(rows)} if all(isinstance(r, list) for r in rows):
            return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    items, roles = list(value.values()), find_roles(list(value), None, ask=False)
    if all(isinstance(item, dict) for item in items) and "data" not in value:
        by_row = all(map(str.isdecimal, items[0])) and not all(map(str.isdecimal, value))
        if not roles and not by_row:  # by id, or by row number
            return [item if key.isdecimal() else {"id": key} | item for key, item in value.items()]
        if all(item.keys() == items[0].keys() for item in items):
            return [{key: column[row] for key, column in value.items()} for row in items[0]]
    by_column = all(isinstance(item, list) and len(item) == len(items[0]) for item in items)
    if by_column and roles.keys() & {"id", "title"}:
        return [dict(zip(value, row, strict=True)) for row in zip(*items, strict=True)]
    lists = [item for item in items if isinstance(item, list) and item]
    lists = [item for item in lists if isinstance(item[0], dict)]
    is_record = "text" in roles or not {"paragraphs", "sentences"}.isdisjoint(map(fold, value))
    return lists[0] if len(lists) == 1 and not is_record and "annotations" not in value else value
