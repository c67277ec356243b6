"""What files of one text share: the name is the title, and headings are not sentences."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from summarizer.formats.entries import Record
from summarizer.formats.files import File
from summarizer.formats.limits import MAX_NAME
from summarizer.formats.options import ReadOptions
from summarizer.formats.records import language_of, within_limit
from summarizer.language.fingerprints import digest
from summarizer.language.sentences import split_lazily


class Block(NamedTuple):
    text: str
    is_heading: bool = False


def prose_record(file: File, **fields: Any) -> Record:
    """Pasted text has no name, and so takes its id from its wording."""
    title = file.path.stem.strip()
    name = f"{file.folder}/{title}" if file.folder else title
    if len(name) > MAX_NAME:
        name = name[: MAX_NAME - 16] + digest(name)
    return Record(file.place, {"id": name, "title": title, **fields}, loose_id=bool(name))


def blocks_record(file: File, blocks: Iterable[tuple[str, bool]], options: ReadOptions) -> Record:
    """Split a document's blocks, giving each paragraph the heading of its section."""
    sections: list[tuple[str | None, list[str]]] = [(None, [])]
    for text, is_heading in blocks:
        if is_heading and text.strip():
            sections.append((text.strip(), []))
        elif not is_heading:
            sections[-1][1].append(text)
    prose = "\n".join(text for _, texts in sections for text in texts)
    language, by_line = language_of(prose, options.language), options.one_sentence_per_line
    paragraphs: list[list[str]] = []
    headings: list[str | None] = []
    used = 0
    for heading, texts in sections:
        # Word makes each line a block, so there only an empty one can end a list of sentences.
        for text in ["\n".join(texts)] if by_line else filter(None, texts):
            split = within_limit(split_lazily(text, language, by_line=by_line), used)
            used += sum(map(len, split))
            paragraphs += split
            headings += [heading] * len(split)
    headings = headings if any(headings) else []
    return prose_record(file, language=language, paragraphs=paragraphs, headings=headings)


def examples(passages: Iterable[str]) -> str:
    """Quote the beginnings of the three longest, to show what was left out."""
    lines = dict.fromkeys(" ".join(passage.split()) for passage in passages)
    longest = sorted(lines, key=len, reverse=True)
    quoted = [f'"{text[:40]}{"…" * (len(text) > 40)}"' for text in longest[:3]]
    return ", ".join(quoted + ["…"] * (len(longest) > 3))
