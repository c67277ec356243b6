"""JSON Lines, and JSON that holds one text or a list of them."""

import json
import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from summarizer.formats.decoding import decode
from summarizer.formats.entries import Context, Record
from summarizer.formats.files import File
from summarizer.formats.limits import MAX_JSON_VALUES, MAX_ROWS, Unit, check_count, check_lines
from summarizer.formats.tables.columns import TEXT_FIELDS, ask_for_text, find_roles, fold
from summarizer.messages import _
from summarizer.text import CorpusError, Text, record_from_text

# Not splitlines(), which also breaks at separators that JSON allows inside a string.
LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")


def write_corpus(texts: Iterable[Text], path: str | PathLike[str]) -> None:
    with Path(path).open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(corpus_lines(texts))


def corpus_lines(texts: Iterable[Text]) -> Iterator[str]:
    for text in texts:
        yield json.dumps(record_from_text(text), ensure_ascii=False) + "\n"


def read_json(file: File, context: Context) -> Iterator[Record]:
    encoding, one_value = context.options.encoding, file.extension == ".json"
    for where, entry in _entries(decode(file.read(), encoding), one_value=one_value):
        place = f"{file.place}, {where}"
        with context.faults.at(place):
            value = parse_json(entry) if isinstance(entry, str) else entry
            if context.options.text_column and isinstance(value, dict):
                context.headers.update(dict.fromkeys(value))
            yield Record(place, _with_our_keys(value, context.options.text_column))


def parse_json(line: str) -> object:
    # Estimated before parsing, since a value takes many times more memory than its spelling.
    check_count(sum(map(line.count, ",[{")), MAX_JSON_VALUES, Unit.JSON_VALUES)
    try:
        return json.loads(line, object_pairs_hook=_unique_keys, strict=False)
    except json.JSONDecodeError as error:
        at = _("column %(number)s") % {"number": error.colno}
        if error.lineno > 1:
            at = f"{line_place(error.lineno)}, {at}"
        raise CorpusError(
            _(
                "not JSON (%(error)s at %(at)s); a file holds one list of texts, or one "
                "whole text on each line"
            )
            % {"error": error.msg, "at": at}
        ) from None
    except RecursionError:
        raise CorpusError(_("the JSON is nested too deeply")) from None
    except ValueError as error:
        raise CorpusError(str(error)) from None


def line_place(number: int) -> str:
    return _("line %(number)s") % {"number": number}


def _entries(content: str, *, one_value: bool) -> Iterator[tuple[str, object]]:
    """Yield each text's place with its line, or with its record if the file is one JSON value."""
    try:
        whole = _unwrapped(parse_json(content.strip()))
    except CorpusError:
        if one_value and content.strip() and not re.match(r"\s*\{.*\}\s*[\r\n]\{", content):
            raise
        check_lines(content, MAX_ROWS)
        lines = enumerate((match[1].strip() for match in LINE.finditer(content)), 1)
        yield from ((line_place(number), line) for number, line in lines if line)
        return
    del content
    if not isinstance(whole, list):
        yield line_place(1), whole
        return
    for number, item in enumerate(whole, 1):
        yield (
            _("item %(number)s") % {"number": number},
            {"text": item} if isinstance(item, str) else item,
        )


def _unwrapped(value: object) -> object:
    """Take the list out of an object such as {"texts": […]}."""
    if isinstance(value, dict) and not _has_content(value):
        lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        if len(lists) == 1 and "text" not in find_roles(list(value), None, ask=False):
            return lists[0]
    return value


def _has_content(record: dict[str, Any]) -> bool:
    return any(key.strip().lower() in ("text", "paragraphs") for key in record)


def _with_our_keys(value: object, text_column: str | None) -> object:
    """Rename the keys of another program's record, as a table's headers would be."""
    if not isinstance(value, dict):
        return value
    keys = list(value)
    if _has_content(value):
        chosen = next((key for key in keys if text_column and fold(key) == fold(text_column)), None)
        if chosen is None or fold(chosen) in ("text", "paragraphs"):
            return value
        displaced = {
            key: f"{key} {number}"
            for number, key in enumerate(keys, 1)
            if fold(key) in ("text", "paragraphs")
        }
        return {(displaced | {chosen: "text"}).get(key, key): item for key, item in value.items()}
    roles = find_roles(keys, text_column)
    if "text" not in roles:
        named = {keys[index] for index in roles.values()}
        if others := [key for key in keys if key not in named and isinstance(value[key], str)]:
            raise ask_for_text(others)
    ours = {keys[index]: role for role, index in roles.items() if role in TEXT_FIELDS}
    return {ours.get(key, key): item for key, item in value.items()}


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build an object, refusing a repeated key, which would silently drop a ballot."""
    built: dict[str, Any] = {}
    for key, value in pairs:
        if key in built:
            raise ValueError(_('the key "%(key)s" stands twice') % {"key": key})
        built[key] = value
    return built
