"""Splitting prose into sentences, without changing anything but the white space between them."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise

import sentencex
import yasbd

from summarizer.language.identify import base_language
from summarizer.language.paragraphs import split_paragraphs

# yasbd's time grows with the square of a line's length when quotes stay open or dots run on.
WINDOW = 4000


def split_text(prose: str, language: str) -> list[list[str]]:
    """Return the paragraphs of `prose`, each as a list of sentences."""
    return [
        [sentence for line in lines for sentence in split_sentences(line, language)]
        for lines in split_paragraphs(prose)
    ]


def split_sentences(line: str, language: str) -> list[str]:
    find_ends = _splitter(base_language(language))
    cuts, start = [0], 0
    while start < len(line):
        stop = start + WINDOW
        ends = [start + end for end in find_ends(line[start:stop])]
        if stop >= len(line):
            cuts += ends
            break
        # The window may have cut a quotation short, so only its first half is trusted.
        trusted = [end for end in ends[:-1] if end <= start + WINDOW // 2] or ends[:-1][:1]
        cuts += trusted
        start = trusted[-1] if trusted else stop - 100
    pieces = (line[start:stop].strip() for start, stop in pairwise([*cuts, len(line)]))
    return [piece for piece in pieces if piece]


@cache
def _splitter(language: str) -> Callable[[str], Iterable[int]]:
    """Return a function that gives the offsets at which a line's sentences end."""
    if language in yasbd.get_supported_langs():
        return yasbd.BoundaryDetector(language).detect
    return lambda line: [
        boundary["end_index"] for boundary in sentencex.get_sentence_boundaries(language, line)
    ]
