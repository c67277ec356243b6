"""Splitting prose into sentences, without changing anything but the white space between them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import Literal

import regex
import sentencex
import yasbd

from summarizer.language import japanese_sentences
from summarizer.language.enclosures import find_enclosures
from summarizer.language.identify import base_language, sentence_gap
from summarizer.language.lines import COLUMN_MARKS
from summarizer.language.paragraphs import listed_paragraphs, split_paragraphs

# yasbd's time grows with the square of a line's length.
WINDOW = 4000
LONG_RUN = regex.compile(r"(?:\p{Sentence_Terminal}\s*+){5,}+|\s{9,}+")
CLOSERS = regex.compile(r"[\p{Pe}\p{Pf}\"']*")
COLUMN_MARK = regex.compile(rf"\s*[{COLUMN_MARKS}]$")

# The letters and digits that a sentence usually has.
USUAL = range(8, 401)
USUAL_UNSPACED = range(4, 151)


def split_text(prose: str, language: str, *, by_line: bool = False) -> list[list[str]]:
    """Return the paragraphs of `prose`, each as a list of sentences."""
    return [list(paragraph) for paragraph in split_lazily(prose, language, by_line=by_line)]


def split_lazily(prose: str, language: str, *, by_line: bool = False) -> Iterator[Iterable[str]]:
    """Split only as far as is read, so that a caller with a limit can stop early."""
    if by_line:
        yield from listed_paragraphs(prose)
    else:
        for lines in split_paragraphs(prose):
            yield (sentence for line in lines for sentence in split_line(line, language))


def suspicious(sentences: Sequence[str], language: str) -> dict[int, Literal["long", "short"]]:
    """Mark the positions of sentences whose length suggests a missed or a false boundary."""
    usual = USUAL if sentence_gap(language) else USUAL_UNSPACED
    lengths = (sum(map(str.isalnum, sentence)) for sentence in sentences)
    return {
        position: "short" if length < usual.start else "long"
        for position, length in enumerate(lengths)
        if length not in usual
    }


def split_line(line: str, language: str) -> Iterator[str]:
    base = base_language(language)
    ends = japanese_sentences.sentence_ends(line) if base == "ja" else _library_ends(line, base)
    # The mark that ends a column's paragraph stays on its last sentence.
    kept = (end for end in ends if not COLUMN_MARK.match(line, end))
    for start, stop in pairwise(chain([0], kept, [len(line)])):
        if sentence := line[start:stop].strip():
            yield sentence


def _library_ends(line: str, language: str) -> Iterator[int]:
    find_ends = _splitter(language)
    start = last = 0
    while start < len(line):
        stop = start + WINDOW
        ends = [start + end for end in find_ends(_masked(line[start:stop]))]
        if stop < len(line):
            # The window may have cut a quotation short, so its last quarter is not trusted.
            ends = [end for end in ends[:-1] if end <= stop - WINDOW // 4] or ends[:-1][:1]
        for end in ends:
            if end > last:
                closers = CLOSERS.match(line, end) if not line[end - 1].isspace() else None
                yield (last := closers.end() if closers else end)
        start = stop if stop >= len(line) else last if last > start else stop - 100


def _masked(line: str) -> str:
    """Hide, offset for offset, the marks that would mislead a library and the runs that slow it."""
    characters = list(line)
    for offset in find_enclosures(line)[1]:
        characters[offset] = " "
    return LONG_RUN.sub(_shortened, "".join(characters))


def _shortened(run: regex.Match[str]) -> str:
    return (
        " " + "_" * (len(run[0]) - 1) if run[0].isspace() else run[0][-4:].rjust(len(run[0]), "_")
    )


@cache
def _splitter(language: str) -> Callable[[str], Iterable[int]]:
    """Return a function that gives the offsets at which a line's sentences end."""
    if language in yasbd.get_supported_langs():
        return yasbd.BoundaryDetector(language).detect
    return lambda line: [
        boundary["end_index"] for boundary in sentencex.get_sentence_boundaries(language, line)
    ]
