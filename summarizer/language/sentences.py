"""Splitting prose into sentences, without changing anything but the white space between them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Literal

import regex

from summarizer.language.identify import base_language, sentence_gap
from summarizer.language.lines import COLUMN_MARKS
from summarizer.language.paragraphs import listed_paragraphs, split_paragraphs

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
    # Compiling a splitter's patterns takes longer than splitting a text, so only one is loaded.
    if (base := base_language(language)) == "ja":
        from summarizer.language import japanese_sentences

        ends = japanese_sentences.sentence_ends(line)
    else:
        from summarizer.language import boundaries

        ends = boundaries.sentence_ends(line, base)
    # The mark that ends a column's paragraph stays on its last sentence.
    kept = (end for end in ends if not COLUMN_MARK.match(line, end))
    for start, stop in pairwise(chain([0], kept, [len(line)])):
        if sentence := line[start:stop].strip():
            yield sentence
