"""Markdown: its prose and headings, without markup, code, pictures, front matter or struck text."""

import html
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

import regex

from summarizer.formats.decoding import decode
from summarizer.formats.documents.aozora import without_ruby
from summarizer.formats.documents.notation import lowered, raised
from summarizer.formats.documents.prose import Block, blocks_record
from summarizer.formats.entries import Context, Record
from summarizer.formats.files import File
from summarizer.formats.limits import (
    MAX_CHARACTERS,
    MAX_MARKDOWN_LINES,
    MAX_PROSE_BYTES,
    Unit,
    check_count,
)
from summarizer.language.lines import INDENT, UNSPACED
from summarizer.language.wrapping import join_lines
from summarizer.messages import gettext_noop

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*?\n(?:---|\.\.\.)\n", re.DOTALL)
READING = re.compile(r"<r[tp]\b[^<>]*>[^<]*(?:</r[tp]>)?", re.IGNORECASE)
TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.DOTALL)
FOOTNOTE = re.compile(
    r"^ {0,3}\[\^([^\s\[\]]+)\]:.*(?:\n(?! {0,3}(?:\[\^|#|```)).+|\n+(?: {4}|\t).+)*", re.MULTILINE
)
FOOTNOTE_MARK = re.compile(r"(?<!\\)\[\^([^\s\[\]]+)\]")
# CommonMark sees no emphasis between punctuation and a letter, where Japanese puts no space.
# A noncharacter passes for a letter, and is taken out after parsing.
STARS = regex.compile(r"(?<=([^\s*\\]))(?:\*++|~~)(?=([^\s*]))")
FILLER = "\ufdd0"
# GitHub's marks: the box of a task, and the label of an alert.
TASK = re.compile(r"\A\[[ xX]\]\s+")
ALERT = re.compile(r"\A\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]\s*", re.IGNORECASE)
INLINE_TAG = re.compile(r"<(/?)(s|del|strike|sup|sub)\b[^<>]*>", re.IGNORECASE)
SHIFTS = {"sup": raised, "sub": lowered}


def read_markdown(file: File, context: Context) -> Iterator[Record]:
    content = decode(
        file.read(MAX_PROSE_BYTES, gettext_noop("a Markdown file")), context.options.encoding
    )
    check_count(len(content), MAX_CHARACTERS, Unit.CHARACTERS)
    lines = [line if line.strip() else "" for line in content.splitlines()]
    check_count(len(lines), MAX_MARKDOWN_LINES, Unit.LINES)
    source = "\n".join(lines).lstrip("\n").replace(f"\n{INDENT}", f"\n\n{INDENT}")
    source = READING.sub("", without_ruby(FRONT_MATTER.sub("", source)))
    source = STARS.sub(_padded, _without_footnotes(source))
    blocks = _blocks(_parser().parse(source), context.options.one_sentence_per_line)
    yield blocks_record(file, blocks, context.options)


def _without_footnotes(source: str) -> str:
    labels = set(FOOTNOTE.findall(source))
    return FOOTNOTE_MARK.sub(
        lambda mark: "" if mark[1] in labels or mark[1].isdecimal() else mark[0],
        FOOTNOTE.sub("", source),
    )


def _padded(stars: regex.Match[str]) -> str:
    neighbours = stars[1] + stars[2]
    unspaced = UNSPACED.search(neighbours) and not neighbours.isalnum()
    return f"{FILLER}{stars[0]}{FILLER}" if unspaced else stars[0]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    extras = ["table", "strikethrough"]
    # An indented paragraph in an essay is prose, not code.
    return MarkdownIt("commonmark", {"maxNesting": 100}).enable(extras).disable("code")


def _blocks(tokens: list["Token"], by_line: bool) -> Iterator[Block]:
    for token, following in pairwise([*tokens, None]):
        if token and token.type == "html_block":
            yield Block(html.unescape(TAG.sub("", token.content)).replace(FILLER, ""))
        elif token and token.type == "inline":
            is_heading = following is not None and following.type == "heading_close"
            yield Block(ALERT.sub("", TASK.sub("", _text(token, by_line))), is_heading)
            yield Block("")


def _text(inline: "Token", by_line: bool) -> str:
    lines = [[""]]  # each as its wrapped parts
    for token in _shown(inline.children or []):
        is_break = token.type == "html_inline" and re.match(r"<br\b", token.content, re.IGNORECASE)
        if is_break or token.type == "hardbreak" or (by_line and token.type == "softbreak"):
            lines.append([""])
        elif token.type == "softbreak":
            lines[-1].append("")
        elif token.type in ("text", "code_inline"):
            lines[-1][-1] += token.content.replace(FILLER, "")
    return "\n".join(map(join_lines, lines))


def _shown(tokens: list["Token"]) -> list["Token"]:
    """Leave out what is struck through, and spell what is raised or lowered."""
    shown: list[Token] = []
    opened: dict[str, int] = {}
    cut = 0  # where words were last taken out, which would leave two spaces
    for token in tokens:
        if token.type in ("s_open", "s_close"):
            closes, tag = token.nesting < 0, "s"
        elif token.type == "html_inline" and (found := INLINE_TAG.fullmatch(token.content)):
            closes, tag = bool(found[1]), found[2].lower()
        else:
            if shown and cut == len(shown) and shown[-1].content.endswith(" "):
                token.content = token.content.lstrip(" ")
            shown.append(token)
            continue
        if not closes:
            opened.setdefault(tag, len(shown))
        elif (start := opened.pop(tag, None)) is not None and tag in SHIFTS:
            for inner in shown[start:]:
                inner.content = SHIFTS[tag](inner.content)
        elif start is not None:
            del shown[start:]
            cut = start
    return shown
