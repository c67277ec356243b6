"""Aozora Bunko's plain text: a work without its ruby, legend, notes and colophon."""

import unicodedata
from contextlib import suppress

import regex

# Other plain text uses this notation for ruby too: 漢字《かんじ》, or ｜漢字《かんじ》.
# Titles of works stand in the same brackets, as in 代表作《ゲルニカ》, so katakana needs the bar.
READING = r"《[\p{Hiragana}\p{Katakana}ー・゛゜ ]{1,60}》"
HIRAGANA = r"《\p{Hiragana}[\p{Hiragana}ー・゛゜ ]{0,59}》"
RUBY = regex.compile(rf"[｜|]([^｜|《\n]{{1,40}}){READING}|(?<=[\p{{Han}}々〆ヶ]){HIRAGANA}")
ANY_RUBY = regex.compile(r"《[^《》\n]*》|｜")  # the library spells real brackets as notes
LEGEND = regex.compile(
    r"^-{10,}\n+[【［]?(?:テキスト中に現れる記号|表記)について.*\n(?:.*\n){0,100}?-{10,}$", regex.M
)
COLOPHON = regex.compile(r"^(?:(?:翻訳の)?底本[：:]|［＃本文終わり］)", regex.M)
CREDITS = regex.compile(r"^入力[：:]|青空文庫", regex.M)
NOTE = regex.compile(r"［＃(?:[^［］\n]|［[^［］\n]*］)*+］")
# A character outside Shift_JIS is described in a note, mostly with its code.
MISSING = regex.compile(r"※［＃([^［］\n]*)］")
JIS_CODE = regex.compile(r"(?<![\d-])([12])-(\d\d?)-(\d\d?)(?![\d-])")
UNICODE = regex.compile(r"U\+([0-9A-F]{4,5})")
HEADING = regex.compile(r"［＃(?:「.{1,200}?」は|ここから)?[大中小]見出し］")
REPEAT_MARKS = {"／″＼": "〴〵", "／＼": "〳〵"}
ACCENTED = regex.compile(r"〔(?=[ -~]*?[A-Za-z]['`^~:,])([ -~]*+)〕")
ACCENT = regex.compile(r"(?<=[AEIOUaeiou])['`^:]|(?<=[ANOano])~|(?<=[Cc]),(?=[a-z])")
ACCENTS = dict(zip("'`^~:,", "\u0301\u0300\u0302\u0303\u0308\u0327", strict=True))


def without_ruby(prose: str) -> str:
    return RUBY.sub(r"\1", prose) if "《" in prose else prose


def aozora_blocks(content: str) -> list[tuple[str, bool]] | None:
    """Return each line and whether it is a heading, or None if the text is not the library's."""
    if not any(mark in content for mark in ("［＃", "底本", "記号について")):
        return None
    content = "\n".join(map(str.rstrip, content.splitlines()))
    legend, colophon = LEGEND.search(content), COLOPHON.search(content)
    credited = colophon and CREDITS.search(content, colophon.end())
    if not (legend or credited or NOTE.search(content)):
        return None
    work = content[legend.end() if legend else 0 : colophon.start() if colophon else None]
    front, blank, rest = work.partition("\n\n")
    if credited and not legend and blank and front.count("\n") < 5 and "。" not in front:
        work = rest  # after the title and the author, as with a legend
    ruby = ANY_RUBY if legend or credited else None
    return [(_plain(line, ruby), bool(HEADING.search(line))) for line in work.split("\n")]


def _plain(line: str, ruby: regex.Pattern[str] | None) -> str:
    line = ruby.sub("", line) if ruby else without_ruby(line)
    line = NOTE.sub("", MISSING.sub(lambda note: described_character(note[1]), line))
    for spelling, mark in REPEAT_MARKS.items():
        line = line.replace(spelling, mark)
    return ACCENTED.sub(_accented, line)


def described_character(note: str) -> str:
    if code := UNICODE.search(note):
        return chr(int(code[1], 16))
    if code := JIS_CODE.search(note):
        plane, row, cell = map(int, code.groups())
        with suppress(ValueError):
            return (b"\x8f" * (plane - 1) + bytes([0xA0 + row, 0xA0 + cell])).decode("euc_jis_2004")
    return "※"


def _accented(words: regex.Match[str]) -> str:
    return unicodedata.normalize("NFC", ACCENT.sub(lambda sign: ACCENTS[sign[0]], words[1]))
