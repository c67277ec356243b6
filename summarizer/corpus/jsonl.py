"""Corpus files in JSON Lines: one text a line."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from summarizer.corpus.decoding import decode, read_bytes
from summarizer.corpus.records import record_from_text, text_from_record
from summarizer.corpus.text import CorpusError, Text, unify_genres

MAX_FAULTS = 20


def read_corpus(path: str | PathLike[str]) -> list[Text]:
    """Read a corpus file. Raises CorpusError, naming the line of each fault."""
    texts: list[Text] = []
    faults: list[str] = []
    first: dict[str, str] = {}
    for place, entry in _entries(decode(read_bytes(Path(path)), str(path))):
        try:
            text = text_from_record(_parse(entry) if isinstance(entry, str) else entry)
            if first.setdefault(text.id, place) != place:
                raise CorpusError(f'{first[text.id]} already holds the text "{text.id}"')
            texts.append(text)
        except CorpusError as error:
            faults.append(f"{path}, {place}: {error}")
            if len(faults) == MAX_FAULTS:
                faults.append(f"{path}: stopped reading after {MAX_FAULTS} faults")
                break
    if faults:
        raise CorpusError("\n".join(faults))
    if not texts:
        raise CorpusError(f"{path}: the file holds no texts")
    return unify_genres(texts)


def write_corpus(texts: Iterable[Text], path: str | PathLike[str]) -> None:
    with Path(path).open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(corpus_lines(texts))


def corpus_lines(texts: Iterable[Text]) -> Iterator[str]:
    for text in texts:
        yield json.dumps(record_from_text(text), ensure_ascii=False) + "\n"


def _entries(content: str) -> list[tuple[str, object]]:
    """Return each text's place with its line, or with its record if the file is one JSON value."""
    with suppress(CorpusError):
        whole = _parse(content)
        if not isinstance(whole, list):
            return [("line 1", whole)]
        return [(f"item {number}", item) for number, item in enumerate(whole, 1)]
    # Not splitlines(), which also breaks at separators that JSON allows inside a string.
    lines = enumerate(content.split("\n"), 1)
    return [(f"line {number}", line) for number, line in lines if line.strip()]


def _parse(line: str) -> object:
    try:
        return json.loads(line.strip(), object_pairs_hook=_unique_keys, strict=False)
    except json.JSONDecodeError as error:
        raise CorpusError(
            f"not JSON ({error.msg} at column {error.colno}); each line must hold one whole text"
        ) from None
    except RecursionError:
        raise CorpusError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise CorpusError(str(error)) from None


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build an object, refusing a repeated key, which would silently drop a ballot."""
    built: dict[str, Any] = {}
    for key, value in pairs:
        if key in built:
            raise ValueError(f'the key "{key}" stands twice')
        built[key] = value
    return built
