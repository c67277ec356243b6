"""Where Japanese sentences end.

yasbd misses a 。 between a bracket and a digit or Latin letter, and does not nest brackets.
"""

from collections.abc import Iterator

import regex

from summarizer.language.enclosures import OPENERS, find_enclosures

STOPS = "。｡．.！？!?‼⁇⁈⁉"
TRAILING = r"\p{Pe}\p{Pf}\p{Extended_Pictographic}\p{Emoji_Modifier}\p{RI}\ufe0f\u200d♪"
TOKEN = regex.compile(
    r"(?P<url>https?://[!#-&*-Z^-z~]*[A-Za-z0-9/])"
    rf"|(?P<stops>[{STOPS}](?:[…‥]*+[{STOPS}])*+)(?:[（(][笑泣汗涙爆][）)]|[{TRAILING}]|[…‥]++$)*+"
    rf"|[{regex.escape(''.join(OPENERS))}]"
)
# と quotes what came before it, unless it starts one of these words.
QUOTATIVE = (
    r"と(?!ても|ころ|にかく|もかく|もあれ|りあえず|りわけ|はいえ|うとう|くに|きどき|なり)|って"
)
PARTICLE = r"など|[をがのはにもへ](?!\p{Hiragana})|を|です|でし|だ[。っと]|[、，,]"
CONTINUES = regex.compile(rf"\s?(?:{QUOTATIVE})|{PARTICLE}")
STARTS_ANEW = regex.compile(r"[^\p{Hiragana}\p{Po}]|[こそあ][のれ]|そして|しかし|だが|でも|また|と")
# A dot in a number, an abbreviation, a file's name, or after an item's number.
INNER_DOT = regex.compile(
    r"(?<=\d).\d|(?<=(?:^|[\s。．])\d{1,3}).|(?<=\p{Latin})．\p{Latin}|\.[\p{Latin}\d]"
    r"|(?<=(?<!\p{Latin})(?:\p{Latin}|Ｎｏ|Ｄｒ|Ｍｒ|No|Dr|Mr|vs))．|.[、，,]"
    r"|(?<=[\p{Latin}\d])(?<![a-z]{4})\.|(?<=\p{Latin})\.(?! \p{Lu})"
)
IN_NAME = regex.compile(r"(?<=Yahoo)[!！]|(?<=[A-Za-z])[!?][\p{Katakana}A-Za-z0-9]")


def sentence_ends(line: str) -> Iterator[int]:
    enclosures, _ = find_enclosures(line)
    start = offset = 0
    while token := TOKEN.search(line, offset):
        offset = token.end()
        if token["stops"]:
            ends = _is_end(line, token)
        elif token.start() in enclosures:
            offset = enclosures[token.start()] + 1
            alone = token.start() - start < 3 and not line[start : token.start()].strip()
            ends = alone and _is_whole_sentence(line, offset)
        else:
            continue
        if ends:
            yield (start := offset)


def _is_end(line: str, token: regex.Match[str]) -> bool:
    stops = token["stops"]
    if stops in (".", "．"):
        if INNER_DOT.match(line, token.start()):
            return False
    elif not stops.strip(".．") or IN_NAME.match(line, token.start()):
        return False  # dots in a row are an ellipsis
    return token[0][-1] in "。｡．." or not CONTINUES.match(line, token.end())


def _is_whole_sentence(line: str, end: int) -> bool:
    """Whether the quotation before this offset is a sentence, rather than the start of one."""
    if line[end - 2] not in STOPS or CONTINUES.match(line, end):
        return False
    return bool(STARTS_ANEW.match(line, end))
