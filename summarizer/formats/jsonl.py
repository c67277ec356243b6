"""Writing corpus files in JSON Lines: one text a line."""

import json
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from summarizer.text import Text, record_from_text


def write_corpus(texts: Iterable[Text], path: str | PathLike[str]) -> None:
    with Path(path).open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(corpus_lines(texts))


def corpus_lines(texts: Iterable[Text]) -> Iterator[str]:
    for text in texts:
        yield json.dumps(record_from_text(text), ensure_ascii=False) + "\n"
