"""Word's .docx: the body's paragraphs and headings.

The XML is walked here because python-docx's `text` drops words under ruby and tracked insertions.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any
from zipfile import ZipFile

from summarizer.formats.archives import Allowance, damaged, open_archive, read_member
from summarizer.formats.entries import Context, Record
from summarizer.formats.files import File
from summarizer.formats.limits import MAX_PROSE_BYTES, MAX_SENTENCES, Unit, check_count, check_size
from summarizer.formats.prose import Block, blocks_record
from summarizer.language.wrapping import rejoin_wrapped
from summarizer.messages import gettext_noop

Element = Any  # lxml has no types of its own

# Ruby readings, deleted text, text boxes, and properties (where a "tab" is a tab stop). Of two
# alternatives the fallback is read, since only it spells an emoji.
LEFT_OUT = frozenset({"rt", "del", "moveFrom", "drawing", "pict", "Choice", "pPr", "rPr"})
CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Ruby can also be a field: EQ \* jc2 \o\ad(\s\up 9(かんじ),漢字)
FIELD_RUBY = re.compile(r"\\o(?:\\a\w)?\(\\s\\up ?\d+\([^()]*\)[,;]([^()]*)\)")
HEADING_STYLE = re.compile(r"heading ?\d|(sub)?title", re.IGNORECASE)
CONTENTS_STYLE = re.compile(r"toc ?(\d|heading)", re.IGNORECASE)


def read_word(file: File, context: Context) -> Iterator[Record]:
    archive = open_archive(file.read())
    document = _part(archive, "document", context.allowance)
    if document is None:
        raise damaged()
    check_count(int(document.xpath("count(//*[local-name()='p'])")), 2 * MAX_SENTENCES, Unit.LINES)
    styled = document.find(".//{*}pStyle") is not None
    styles = _part(archive, "styles", Allowance()) if styled else None
    headings, contents = _heading_styles(styles), _contents_styles(styles)
    paragraphs = [p for p in _paragraphs(document) if _value(p, "pPr/pStyle") not in contents]
    blocks = [
        Block(_text(paragraph), _value(paragraph, "pPr/pStyle") in headings or _outlined(paragraph))
        for paragraph in paragraphs
    ]
    if not context.options.one_sentence_per_line:
        blocks = list(_rejoined(blocks, paragraphs))
    yield blocks_record(file, blocks, context.options)


def _rejoined(blocks: list[Block], paragraphs: list[Element]) -> Iterator[Block]:
    """Undo the wrapping of pasted text, of which Word makes each line a paragraph."""
    marked = zip(blocks, map(_could_be_line, blocks, paragraphs), strict=True)
    runs = [(plain, [block for block, _ in run]) for plain, run in groupby(marked, itemgetter(1))]
    lines = [[block.text.rstrip() for block in run] for plain, run in runs if plain]
    joined = iter(rejoin_wrapped(lines))
    for plain, run in runs:
        yield from map(Block, next(joined)) if plain else run


def _could_be_line(block: Block, paragraph: Element) -> bool:
    style = _value(paragraph, "pPr/pStyle")
    listed = paragraph.find("{*}pPr/{*}numPr") is not None or style.startswith("List")
    apart = block.is_heading or listed or _name(paragraph.getparent()) == "tc"
    return bool(block.text.strip()) and "\n" not in block.text and not apart


def _part(archive: ZipFile, name: str, allowance: Allowance) -> Element:
    from docx.oxml import parse_xml  # resolves no entities, and bounds the depth

    for info in archive.infolist():
        if re.fullmatch(rf"word/{name}\d*\.xml", info.filename):
            check_size(info.file_size, MAX_PROSE_BYTES, gettext_noop("a document's unpacked text"))
            allowance.spend(info.file_size)
            try:
                return parse_xml(read_member(archive, info))
            except SyntaxError:
                raise damaged() from None
    return None


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _value(element: Element, path: str) -> str:
    found = element.find("{*}" + path.replace("/", "/{*}"))
    return "" if found is None else _attribute(found, "val")


def _outlined(element: Element) -> bool:
    return _value(element, "pPr/outlineLvl") not in ("", "9")  # 9 is body text


def _styles(part: Element) -> Iterator[tuple[str, Element]]:
    """Yield each style with its id. Japanese Word numbers the ids, but keeps English names."""
    for style in [] if part is None else part.iterfind("{*}style"):
        if key := _attribute(style, "styleId"):
            yield key, style


def _heading_styles(part: Element) -> set[str]:
    found: set[str] = set()
    for key, style in _styles(part):
        named = HEADING_STYLE.fullmatch(_value(style, "name"))
        if named or _outlined(style) or _value(style, "basedOn") in found:
            found.add(key)
    return found


def _contents_styles(part: Element) -> set[str]:
    return {key for key, style in _styles(part) if CONTENTS_STYLE.fullmatch(_value(style, "name"))}


def _is_left_out(element: Element) -> bool:
    hidden = _name(element) == "r" and element.find("{*}rPr/{*}vanish") is not None
    return _name(element) in LEFT_OUT or (
        hidden and _value(element, "rPr/vanish") not in ("0", "false", "off")
    )


def _paragraphs(parent: Element) -> Iterator[Element]:
    for child in parent:
        if _name(child) == "p":
            yield child
        elif not _is_left_out(child):
            yield from _paragraphs(child)


def _text(paragraph: Element) -> str:
    parts, field = [], ""
    for element in _leaves(paragraph):
        name = _name(element)
        if name == "instrText":
            field += element.text or ""
        elif name == "fldChar":
            parts += FIELD_RUBY.findall(field)
            field = ""
        elif name == "fldSimple":
            parts += FIELD_RUBY.findall(_attribute(element, "instr"))
        else:
            parts.append(element.text or "" if name == "t" else CHARACTERS.get(name, ""))
    return "".join(parts)


def _leaves(parent: Element) -> Iterator[Element]:
    for child in parent:
        if not _is_left_out(child):
            yield from _leaves(child) if len(child) else [child]
