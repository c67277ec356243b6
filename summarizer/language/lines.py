"""What a line of plain text shows: its width, its script and its end."""

import regex

INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u202c\u2060\u2069\ufeff"
CITATION = (
    r"[\[［](?:\d[\d,–\- ]{0,20}|[a-z]|(?:note |nb |注釈? ?|\*)\d{1,3}|[a-z ]{4,20}(?: needed|\?)"
    r"|要[^\]］]{2,8})[\]］](?::\s?\d[\d–]{0,8})?"
)
# What stays with the stop before it: a citation, a closing mark, a raised number, an emoji.
TRAILING = (
    rf"{CITATION}|[\p{{Pe}}\p{{Pf}}⁰¹²³⁴-⁹†‡{INVISIBLE}"
    r"\p{Extended_Pictographic}\p{Emoji_Modifier}\p{RI}\ufe0f♪]"
)
ENDS_SENTENCE = regex.compile(rf"[\p{{Sentence_Terminal}}…](?:{TRAILING}|[\"']|\s»)*+$")
INDENT = "\u3000"
WIDE = regex.compile(r"[\p{East_Asian_Width=W}\p{East_Asian_Width=F}]+")
WIDE_IN_JAPANESE = regex.compile(r"\p{East_Asian_Width=A}")  # such as … ■ “ ”
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u30ff\uff00-\uffef]")
COLUMN_MARKS = "▼◆▲"
# Newspaper columns run on, and end each paragraph with a mark. The same marks are also a minus
# sign (▲3.5%), a move in shogi (▲7六歩), a row of ornaments, or the name of a button (▼を押す).
COLUMN_BREAK = regex.compile(
    rf"(?<=[\p{{Han}}\p{{Hiragana}}\p{{Katakana}}ー。．！？!?…―」』）] ?[{COLUMN_MARKS}])"
    rf"(?![{COLUMN_MARKS}をが、。\p{{Pe}}]|[のはにで]\P{{Hiragana}})"
    r"(?!(?<=▲)\d[\d.,．，]{0,15}[%％円億万兆ポ一二三四五六七八九])"
)


def ends_sentence(line: str) -> bool:
    return bool(ENDS_SENTENCE.search(line[-40:]))


def columns(line: str) -> int:
    if line.isascii() or len(line) >= 200:  # too long for its exact width to matter
        return len(line)
    wide = sum(map(len, WIDE.findall(line)))
    return len(line) + wide + (len(WIDE_IN_JAPANESE.findall(line)) if wide else 0)
