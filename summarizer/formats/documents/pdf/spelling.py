"""The characters and words that a PDF's glyphs stand for."""

import unicodedata
from collections.abc import Iterable
from itertools import pairwise

import regex

from summarizer.language.lines import UNSPACED

# Ligatures, Arabic letters' forms, and the radicals that share a glyph with a kanji.
FORMS = regex.compile(r"[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fd5]+")
VERTICAL_FORMS = "︐︑︒︓︔︕︖︙︰︱︵︶︷︸︹︺︻︼︽︾︿﹀﹁﹂﹃﹄﹇﹈"
UPRIGHT_FORMS = "，、。：；！？…‥―（）｛｝〔〕【】《》〈〉「」『』［］"
# These radicals have no compatibility form in Unicode.
RADICALS, KANJI = "⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲", "母民虎西長青食骨鬼麦黄斉歯竜亀"
PLAIN = str.maketrans(VERTICAL_FORMS + RADICALS, UPRIGHT_FORMS + KANJI, "\ufeff\u200b")
# TeX draws an accent, and then the letter under it.
ACCENTS = dict(zip("´ˆ˜¨˚ˇ¸", "\u0301\u0302\u0303\u0308\u030a\u030c\u0327", strict=True))
ACCENTED = regex.compile(r"(´(?=[aeiıouyAEIOU])|[ˆ˜¨˚ˇ¸])(\p{Latin})")
UNKNOWN = regex.compile(r"[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]")

WORD = regex.compile(r"\p{L}+(?:[-‐]\p{L}+)*")
CUT_WORD = regex.compile(r"(?r)(\p{L}+(?:[-‐]\p{L}+)*)([-‐])$")
UNSPACED_END = regex.compile(r"(?r)(?:[^\s-][-‐–—/]|\xad)$")


def spelt(glyphs: str) -> str:
    if glyphs.isascii() and glyphs.isprintable():
        return glyphs
    text = glyphs.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text.translate(PLAIN))
    text = ACCENTED.sub(lambda pair: pair[2].replace("ı", "i") + ACCENTS[pair[1]], text)
    return UNKNOWN.sub("\ufffd", unicodedata.normalize("NFC", text))


class Hyphenation:
    """Tells "inspec-tion" from "well-known" at a line's end, by the document's other words."""

    def __init__(self, paragraphs: list[list[str]]) -> None:
        cuts = [cut for lines in paragraphs for pair in pairwise(lines) if (cut := _cut(*pair))]
        self._words: set[str] = set()
        for lines in paragraphs:
            whole = regex.sub(r"\p{L}++[-‐](*SKIP)\n\p{L}+", " ", "\n".join(lines).casefold())
            self._words.update(WORD.findall(whole.replace("‐", "-")))
        self._parts = {part for word in self._words for part in word.split("-")}
        known = [self._is_one_word(head, tail) for head, _, tail in cuts]
        # A browser or Word breaks only at the hyphens that the author typed, unless told to.
        self._breaks_words = 2 * known.count(True) > known.count(False)

    def joined(self, lines: Iterable[str]) -> str:
        parts: list[str] = []
        for line in lines:
            if parts and (cut := _cut(parts[-1], line)):
                parts[-1] = parts[-1][:-1] if self._is_break(*cut) else parts[-1]
            elif parts and not _is_unspaced(parts[-1], line):
                parts.append(" ")
            parts.append(line)
        return "".join(parts).replace("\xad", "")

    def _is_break(self, head: str, hyphen: str, tail: str) -> bool:
        if (known := self._is_one_word(head, tail)) is not None:
            return known
        return self._breaks_words or hyphen == "‐"

    def _is_one_word(self, head: str, tail: str) -> bool | None:
        if tail[0].isupper() != head.isupper():
            return False
        head, tail = head.casefold(), tail.casefold()
        if f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._parts:
            return True
        return False if "-" in head + tail or {head, tail} <= self._parts else None


def _cut(line: str, following: str) -> tuple[str, str, str] | None:
    head, tail = CUT_WORD.search(line[-60:]), WORD.match(following)
    return (head[1], head[2], tail[0]) if head and tail else None


def _is_unspaced(line: str, following: str) -> bool:
    return bool(UNSPACED.search(line[-1] + following[0]) or UNSPACED_END.search(line[-2:]))
