"""Word's .docx: the body's paragraphs and headings, as its page shows them.

The XML is walked here because python-docx's `text` drops words under ruby, tracked insertions,
symbols and equations.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from zipfile import ZipFile

from summarizer.formats.archives import Allowance, damaged, open_archive, read_member
from summarizer.formats.documents.equations import equation_text, fraction
from summarizer.formats.documents.notation import in_font, lowered, raised
from summarizer.formats.documents.prose import Block, blocks_record, examples
from summarizer.formats.documents.word_xml import (
    Element,
    Styles,
    attribute,
    find,
    is_on,
    name_of,
    value,
)
from summarizer.formats.entries import Context, Record
from summarizer.formats.files import File
from summarizer.formats.limits import MAX_PROSE_BYTES, MAX_SENTENCES, Unit, check_count, check_size
from summarizer.language.wrapping import rejoin_wrapped
from summarizer.messages import _, gettext_noop

# Ruby readings, deleted text, text boxes, and properties (where a "tab" is a tab stop). Of two
# alternatives the fallback is read, since only it spells an emoji.
LEFT_OUT = frozenset({"rt", "del", "moveFrom", "drawing", "pict", "Choice", "pPr", "rPr"})
CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
SHIFTS = {"superscript": raised, "subscript": lowered}
EQUATION = "equation"
# Ruby can also be a field: EQ \* jc2 \o\ad(\s\up 9(かんじ),漢字)
FIELD_RUBY = re.compile(r"\\o(?:\\a\w)?\(\\s\\up ?\d+\([^()]*\)[,;]([^()]*)\)")
FIELD_FRACTION = re.compile(r"\s*EQ\s+\\f\s*\(([^(),;]*)[,;]([^()]*)\)", re.IGNORECASE)
HEADING_STYLE = re.compile(r"heading ?\d|(sub)?title", re.IGNORECASE)
CONTENTS_STYLE = re.compile(r"toc ?(\d|heading)", re.IGNORECASE)


class Look(NamedTuple):
    hidden: bool = False  # or struck out
    shift: str = ""
    font: str = ""


def read_word(file: File, context: Context) -> Iterator[Record]:
    archive = open_archive(file.read())
    document = _part(archive, "document", context.allowance)
    if document is None:
        raise damaged()
    check_count(int(document.xpath("count(//*[local-name()='p'])")), 2 * MAX_SENTENCES, Unit.LINES)
    styled = next(document.iter("{*}pStyle", "{*}rStyle"), None) is not None
    styles = Styles(_part(archive, "styles", Allowance()) if styled else None)
    names = cache(styles.names)
    blocks, paragraphs, carried = [], [], []
    for paragraph in _paragraphs(document):
        style = value(paragraph, "pPr/pStyle")
        if any(map(CONTENTS_STYLE.fullmatch, names(style)[:1])):
            continue
        carried.append(_text(paragraph, style, styles))
        if not _runs_on(paragraph, style, styles):
            level = attribute(_paragraph_setting(paragraph, "outlineLvl", style, styles), "val")
            named = any(map(HEADING_STYLE.fullmatch, names(style)))
            blocks.append(Block("".join(carried), named or level not in ("", "9")))  # 9 is body
            paragraphs.append(paragraph)
            carried = []
    if hidden := list(_hidden_passages(document, styles)):
        message = _("hidden or struck text was left out: %(examples)s")
        context.report.note(file.place, message % {"examples": examples(hidden)})
    if not context.options.one_sentence_per_line:
        blocks = list(_rejoined(blocks, paragraphs))
    yield blocks_record(file, blocks, context.options)


def _hidden_passages(document: Element, styles: Styles) -> Iterator[str]:
    for paragraph in _paragraphs(document):
        style = value(paragraph, "pPr/pStyle")
        runs = (run for run in paragraph.iter("{*}r") if _look(run, style, styles).hidden)
        if text := "".join(part.text or "" for run in runs for part in run.iter("{*}t")).strip():
            yield text


def _rejoined(blocks: list[Block], paragraphs: list[Element]) -> Iterator[Block]:
    """Undo the wrapping of pasted text, of which Word makes each line a paragraph."""
    marked = zip(blocks, map(_could_be_line, blocks, paragraphs), strict=True)
    runs = [
        (plain, [block for block, _plain in run]) for plain, run in groupby(marked, itemgetter(1))
    ]
    lines = [[block.text.rstrip() for block in run] for plain, run in runs if plain]
    joined = iter(rejoin_wrapped(lines))
    for plain, run in runs:
        yield from map(Block, next(joined)) if plain else run


def _could_be_line(block: Block, paragraph: Element) -> bool:
    style = value(paragraph, "pPr/pStyle")
    listed = paragraph.find("{*}pPr/{*}numPr") is not None or style.startswith("List")
    apart = block.is_heading or listed or name_of(paragraph.getparent()) == "tc"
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


def _paragraphs(parent: Element) -> Iterator[Element]:
    for child in parent:
        name = name_of(child)
        if name == "p":
            yield child
        elif name not in LEFT_OUT and find(child, "trPr/del") is None:
            yield from _paragraphs(child)


def _paragraph_setting(paragraph: Element, name: str, style: str, styles: Styles) -> Element:
    own = find(paragraph, f"pPr/{name}")
    return styles.setting(style, f"pPr/{name}") if own is None else own


def _runs_on(paragraph: Element, style: str, styles: Styles) -> bool:
    """Whether the page shows no break after it: it is a drop cap, or its mark is not shown."""
    frame = _paragraph_setting(paragraph, "framePr", style, styles)
    mark = find(paragraph, "pPr")
    removed = any(find(mark, f"rPr/{name}") is not None for name in ("del", "moveFrom"))
    # A style separator is a hidden mark too, but it ends a heading.
    hidden = is_on(find(mark, "rPr/vanish")) and not is_on(find(mark, "rPr/specVanish"))
    if not (removed or hidden or attribute(frame, "dropCap") in ("drop", "margin")):
        return False
    following = next(paragraph.itersiblings("{*}p", "{*}tbl"), None)
    return following is not None and name_of(following) == "p"


def _text(paragraph: Element, style: str, styles: Styles) -> str:
    text, previous = "", ""
    pieces = (piece for piece in _pieces(paragraph, style, styles) if piece[1])
    for kind, group in groupby(pieces, itemgetter(0)):
        part = SHIFTS.get(kind, str)("".join(map(itemgetter(1), group)))
        if EQUATION in (kind, previous) and text[-1:].isdecimal() and part[0].isdecimal():
            text += " "  # 1 before the fraction 2/3
        text += part
        previous = kind
    return text


def _pieces(parent: Element, style: str, styles: Styles) -> Iterator[tuple[str, str]]:
    """Yield each piece's kind, which may be EQUATION or a key of SHIFTS, and its text."""
    field, last, look = "", None, Look()
    for element, run in _leaves(parent, parent if name_of(parent) == "r" else None):
        if run is not last:
            last, look = run, _look(run, style, styles)
        if look.hidden:
            continue
        name = name_of(element)
        if name == "instrText":
            field += element.text or ""
        elif name in ("fldChar", "fldSimple"):
            yield from _field_pieces(field or attribute(element, "instr"))
            field = ""
        elif name in ("oMath", "oMathPara"):
            yield EQUATION, equation_text(element, lambda run: _text(run, style, styles))
        else:
            yield look.shift, _characters(element, look.font)


def _look(run: Element, style: str, styles: Styles) -> Look:
    groups = () if run is None else run.iterchildren("{*}rPr")
    own = {name_of(setting): setting for group in groups for setting in group}
    if not own and not style:
        return Look()
    keys = attribute(own.get("rStyle"), "val"), style

    def settings(name: str) -> list[Element]:
        found = [own[name]] if name in own else [styles.setting(k, f"rPr/{name}") for k in keys]
        return [setting for setting in found if setting is not None]

    def first(name: str, key: str) -> str:
        return next((attribute(setting, key) for setting in settings(name)), "")

    # A switch that both the paragraph's and the character style turn on is off (section 17.7.3).
    hidden = any(sum(map(is_on, settings(name))) % 2 for name in ("vanish", "strike", "dstrike"))
    return Look(hidden, first("vertAlign", "val"), first("rFonts", "ascii"))


def _field_pieces(code: str) -> Iterator[tuple[str, str]]:
    yield "", "".join(FIELD_RUBY.findall(code))
    if found := FIELD_FRACTION.match(code):
        yield EQUATION, fraction(found[1].strip(), found[2].strip())


def _characters(element: Element, font: str) -> str:
    name = name_of(element)
    if name == "t":
        return in_font(element.text or "", font)
    if name == "sym" and re.fullmatch("[0-9A-Fa-f]{1,4}", code := attribute(element, "char")):
        return in_font(chr(int(code, 16)), attribute(element, "font"))
    return CHARACTERS.get(name, "")


def _leaves(parent: Element, run: Element) -> Iterator[tuple[Element, Element]]:
    """Yield each equation and each element without children, with the run that holds it."""
    for child in parent:
        name = name_of(child)
        if name in LEFT_OUT:
            continue
        if len(child) and name not in ("oMath", "oMathPara"):
            yield from _leaves(child, child if name == "r" else run)
        else:
            yield child, run
