"""Where sentences end, in every language but Japanese: one pass over a line's stops.

docs/reference/sentences.md has the rules with examples, and benchmarks/sentences.py compares
the libraries.
"""

from collections.abc import Iterator
from functools import cache

import regex

from summarizer.language.abbreviations import CONTEXT, dot_ends_sentence
from summarizer.language.enclosures import find_enclosures
from summarizer.language.lexicons import lexicon
from summarizer.language.lines import CITATION, INVISIBLE, TRAILING

STOP = r"(?!၊)[\p{Sentence_Terminal}…]"  # Unicode counts the Burmese comma
STOPS = {
    "el": rf"{STOP}|[;\u037e]",
    "hy": r"[։!?]|(?<=[\p{Armenian}\d][\p{Pe}\p{Pf}]?):(?!\d)",
    "th": r"[!?๚๛]",
}
TAIL = regex.compile(
    rf"(?:{TRAILING}"
    r"""|["'](?![\p{L}\d])|(?<=[.!?…])[“‘«](?!\w)"""  # German closes with what others open with
    r"""|\s[»›”)"'](?!\S)|\s[»›](?!\w)|\s\p{Emoji_Presentation}"""  # set off by a space
    rf"|(?<=\])\s{CITATION}|\s{CITATION}$)*+\s*"
)
# A space was forgotten, and this is no address, file name or piece of code.
RUN_TOGETHER = regex.compile(
    r"""(?<=(?:^|\s)(?:\p{L}[\p{Ll}'’-]{1,30}|\d{1,4})["”)]?[.!?]["”)]?)"""
    r"(?!(?:Net|Com|Org|Js)\b)(?:\p{Lu}[\p{Ll}'’]+|[AI])[\s,]"
    r"|(?<=[\p{Lo}\p{M}]{3}\.|[\p{Han}다요]\.|[!?])\p{Lo}|(?<=\p{Han}[!?])"
)
CONTINUES = regex.compile(r"[,;:，、&=]|[—–-]\s*\p{Ll}|\W{0,9}$")
# But not iPhone, p53 or the item (a). Georgian has no capitals.
LOWER_CASE = regex.compile(r"[(\[]?(?!\p{Georgian})\p{Ll}(?!\)|\w{0,20}[\p{Lu}\d])")
FIRST_WORDS = frozenset("he i it my she the then there they this we".split())
SPEECH_TAG = regex.compile(
    r"(?!(?:He|She|They|We|You|It|The|Then|But|And|Nobody)\b)(?:\p{Lu}[\w.'’-]*\s){1,3}(?:\w+ly\s)?"
    r"(?:added|answered|asked|asks|begged|called|cried|demanded|exclaimed|gasped|inquired|insisted"
    r"|laughed|murmured|muttered|replied|said|says|screamed|shouted|sighed|snapped|told|whispered"
    r"|wondered|wrote|yelled)(?! that| nothing)(?:\s\w+){0,5}[.,;]"
)


def sentence_ends(line: str, language: str) -> Iterator[int]:
    enclosures = find_enclosures(line)
    closers = set(enclosures.values())
    spans = (span for span in sorted(enclosures.items()) if _stays_whole(line, *span, language))
    opened = closed = start = 0
    for stop in _stop_pattern(language).finditer(line):
        tail = TAIL.match(line, stop.end() + (stop.end() in closers))
        assert tail
        end = tail.end()
        while closed < end <= len(line):
            opened, closed = next(spans, (len(line), len(line)))
        if not opened < stop.start() and end > start and _is_end(stop, start, end, language):
            yield (start := end)


@cache
def _stop_pattern(language: str) -> regex.Pattern[str]:
    words, stop = lexicon(language), STOPS.get(language, STOP)
    pattern = rf"(?:{stop})(?<![(\[.].)(?:{stop}|\s[.!?](?!\w))*+"  # but not (!) or [...]
    if not words.finals:
        return regex.compile(pattern)
    # Thai has no full stop, and Burmese may do without.
    pattern += r"|(?<=\L<finals>)\s|(?<=\p{Thai})\s(?=\L<starters>)"
    return regex.compile(pattern, finals=words.finals, starters=words.starters)


def _stays_whole(line: str, opened: int, closed: int, language: str) -> bool:
    """English news quotes at length, so there a quotation that ends its sentence is split."""
    return language != "en" or line[opened] in "([" or line[closed - 1] not in ".!? "


def _is_end(stop: regex.Match[str], start: int, end: int, language: str) -> bool:
    """`start` is where the sentence began, and `end` where the next one would."""
    line, stops = stop.string, stop[0]
    before = line[max(start, stop.start() - CONTEXT) : stop.start()]
    tail, after = line[stop.end() : end], line[end : end + CONTEXT]
    quoted = bool(tail.strip().strip(INVISIBLE))
    if not before or CONTINUES.match(after):
        return False
    if quoted and after.startswith(lexicon(language).quotatives):
        return False
    if stops[-1] not in ".!?…:;":  # a mark that has no other use
        return stops != "．" or not before[-1].isdigit()
    spaced = tail[-1:].isspace() or tail.endswith(("]", *INVISIBLE))
    if not spaced and not RUN_TOGETHER.match(line, end, end + CONTEXT):
        return False
    if LOWER_CASE.match(after):
        # Some writers do without capitals, and some forget one.
        forgot = (stops, language) == (".", "en") and after.split()[0] in FIRST_WORDS
        if quoted or not (forgot or LOWER_CASE.match(line, start)):
            return False
    if stops == ".":
        return dot_ends_sentence(before, after, language)
    if stops[-1] in ".…" and stops != "..":
        return after.lstrip('"“«»„¿¡')[:1].isupper() and not after.startswith(("I ", "I'", "I’"))
    if quoted:
        return not SPEECH_TAG.match(after)
    name = before.rpartition(" ")[2]
    return not (stops == "!" and name.istitle() and name.lower() in lexicon(language).exclaimed)
