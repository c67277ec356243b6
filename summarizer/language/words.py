"""A sentence's words and its ending, in any language."""

import sys
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

from summarizer.language import japanese
from summarizer.language.endings import Ending, closing_punctuation
from summarizer.language.identify import base_language

# Unicode's word rules: combining marks and joiners stay inside a word, as do an apostrophe
# between letters and a separator between digits. Scripts that are written without spaces
# give one word for each character with its marks.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Line_Break=Complex_Context}]"
LETTER = rf"[[\p{{L}}\p{{N}}]--{UNSPACED}]"
INSIDE = rf"[{LETTER}\p{{M}}\u200c\u200d]"
JOINT = r"(?:(?<=[\p{L}\p{M}])['’](?=\p{L})|(?<=\d)[.,](?=\d))"
WORD = regex.compile(rf"(?V1){LETTER}{INSIDE}*(?:{JOINT}{INSIDE}+)*|{UNSPACED}\p{{M}}*")
SOFT_HYPHEN = "\xad"


class Analysis(NamedTuple):
    tokens: tuple[str, ...]  # every word, as written
    terms: tuple[str, ...]  # for each token: its folded form, or in Japanese its lemma
    words: tuple[str, ...]  # the terms that count as words: in Japanese, only content words
    names: tuple[str, ...]  # the terms that a dictionary knows as proper nouns: Japanese only
    ending: Ending


def analyze_once(sentence: str, language: str) -> Analysis:
    normal = unicodedata.normalize("NFKC", sentence).replace(SOFT_HYPHEN, "")
    punctuation = closing_punctuation(sentence)
    if base_language(language) != "ja":
        tokens = tuple(map(sys.intern, WORD.findall(normal)))
        terms = tuple(sys.intern(token.casefold().replace("’", "'")) for token in tokens)
        return Analysis(tokens, terms, terms, (), punctuation)
    found = japanese.morphemes(normal)
    quoted = punctuation in (Ending.CLOSING_QUOTE, Ending.CLOSING_BRACKET)
    return Analysis(
        tokens=tuple([word.surface for word in found]),
        terms=tuple([word.lemma for word in found]),
        words=tuple([word.lemma for word in found if word.is_content]),
        names=tuple([word.lemma for word in found if word.is_proper_noun]),
        ending=punctuation if quoted else japanese.ending(found),
    )


# Every fold and every retraining meets the same sentences again.
analyze = lru_cache(maxsize=2**18)(analyze_once)
