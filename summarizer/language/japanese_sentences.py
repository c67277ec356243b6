"""Where Japanese sentences end.

yasbd misses a 。 between a bracket and a digit or Latin letter, and does not nest brackets.
"""

from collections.abc import Iterator

import regex

from summarizer.language.abbreviations import CONTEXT, dot_ends_sentence
from summarizer.language.enclosures import OPENERS, find_enclosures
from summarizer.language.japanese import morphemes
from summarizer.language.lines import TRAILING

STOPS = "。｡．.！？!?‼⁇⁈⁉"
TOKEN = regex.compile(
    r"(?P<url>https?://[!#-&*-Z^-z~]*[A-Za-z0-9/])"
    rf"|(?P<stops>[{STOPS}](?:[…‥]*+[{STOPS}])*+)(?:[（(][笑泣汗涙爆][）)]|{TRAILING}|[…‥]++$)*+"
    rf"|[{regex.escape(''.join(OPENERS))}]"
)
PARTICLE = regex.compile(
    r"\s?って|など|[をがのはにもへ](?!\p{Hiragana})|を|です|でし|だ[。っと]|[、，,]"
)
TO = regex.compile(r"\s?(と(?!はいえ|ころ|なり[のにで]).{0,12})")
STARTS_ANEW = regex.compile(
    r"[^\p{Hiragana}\p{Po}]|[こそあ][のれ]|そして|しかし|だが|でも|また|と|$"
)
# A dot in a number, an abbreviation, a file's name, or after an item's number.
INNER_DOT = regex.compile(
    r"(?<=\d).\d|(?<=(?:^|[\s。．])\d{1,3}).|(?<=\p{Latin})．\p{Latin}|\.[\p{Latin}\d]"
    r"|(?<=(?<!\p{Latin})(?:\p{Latin}|Ｎｏ|Ｄｒ|Ｍｒ|No|Dr|Mr|vs))．|.[、，,]"
    r"|(?<=[\p{Latin}\d])\."
)
# A dot in English: after two of its words unless a particle follows, or else before a capital.
ENGLISH_DOT = regex.compile(
    r"""(?<=[A-Za-z][,.]? [!-~]{1,30})\.["”)]?(?: +(?![a-z\p{Hiragana}])|(?<=[a-z]{2}\.)\p{Han})"""
    r"|(?<=[a-z])\. +[A-Z]"
)
IN_NAME = regex.compile(r"(?<=Yahoo)[!！]|(?<=[A-Za-z])[!?][\p{Katakana}A-Za-z0-9]")
SPEECH = frozenset({"感動詞", "助動詞", "助詞"})  # what ends an utterance, and seldom a name


def sentence_ends(line: str) -> Iterator[int]:
    enclosures = find_enclosures(line)
    start = offset = 0
    while token := TOKEN.search(line, offset):
        offset = token.end()
        if token["stops"]:
            if _is_end(line, token, start):
                yield (start := offset)
        elif token.start() in enclosures:
            quotations = [(token.start(), offset := enclosures[token.start()] + 1)]
            if token.start() - start < 3 and not line[start : token.start()].strip():
                while line[offset : offset + 1] == token[0] == "「" and offset in enclosures:
                    quotations.append((offset, offset := enclosures[offset] + 1))
                for end in _quoted_sentences(line, quotations):
                    yield (start := end)


def _is_end(line: str, token: regex.Match[str], start: int) -> bool:
    stops, at, end = token["stops"], token.start(), token.end()
    if ENGLISH_DOT.match(line, at):
        before, after = line[max(start, at - CONTEXT) : at], line[end : end + CONTEXT]
        return dot_ends_sentence(before, after.lstrip(), "en")
    if stops in (".", "．"):
        if INNER_DOT.match(line, at):
            return False
    elif not stops.strip(".．") or IN_NAME.match(line, at):
        return False  # dots in a row are an ellipsis
    cited = line[end - 1] in "]］"
    return (stops[-1] in "。｡．." and (cited or token[0] == stops)) or not _continues(line, end)


def _continues(line: str, offset: int) -> bool:
    """Whether a particle follows. The dictionary tells the と that quotes from that of ともだち."""
    if to := TO.match(line, offset):
        return any(word.surface in ("と", "とか") for word in morphemes(to[1])[:1])
    return bool(PARTICLE.match(line, offset))


def _quoted_sentences(line: str, quotations: list[tuple[int, int]]) -> list[int]:
    """Return the ends of those of a sentence's opening quotations that are sentences themselves."""
    ends = [end for _, end in quotations]
    stopped = [end for end in ends if line[end - 2] in STOPS]
    if _continues(line, ends[-1]) or not STARTS_ANEW.match(line, ends[-1]):
        return [end for end in stopped if end != ends[-1]]
    lasts = (word for start, end in quotations for word in morphemes(line[start:end])[-1:])
    spoken = (word.part in SPEECH or word.form == "命令形" for word in lasts)
    return ends if len(ends) > 1 and 2 * sum(spoken) >= len(ends) else stopped
