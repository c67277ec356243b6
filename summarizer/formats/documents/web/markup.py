"""The passages that a browser shows of a page's markup."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree, html

from summarizer.formats.documents.aozora import described_character
from summarizer.formats.documents.equations import mathml_text
from summarizer.formats.documents.notation import lowered, raised
from summarizer.language.wrapping import join_lines

Element = Any  # lxml has no types of its own

HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
BLOCKS = HEADINGS | frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form header hgroup hr legend li main menu nav ol p pre section summary table td th
    tr ul""".split()
)
UNSHOWN = frozenset(
    """audio button canvas datalist del dialog iframe noembed noframes noscript object rp rt s
    script select strike style svg template textarea title video""".split()
)
# Style sheets are not read, so these stand for the usual ones. The last is Aozora Bunko's.
UNSHOWN_CLASSES = frozenset(
    """sr-only visually-hidden visuallyhidden screen-reader-text headerlink mw-editsection
    katex-html footnote-ref notes""".split()
)
HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# libxml2 drops what follows these, and takes no string that states an encoding.
ENDS = re.compile(r"</(?:body|html)\s*>|\A\s*<\?xml[^>]*>", re.IGNORECASE)
CONTROLS = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
CONTROL_CODES = re.compile(r"&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01])|x0*(?:[1-8bcef]|1[\da-f]));", re.I)
NOTE_MARK = re.compile(r"[\[(（]?(?:\w{0,4} ?\d{1,3}|[a-z*†])[\])）]?")
BREAK = "\u2028"


class Passage(NamedTuple):
    text: str
    holder: Element  # the nearest block around it
    linked: float  # the share of it that is in links


def shown_tree(markup: str) -> Element:
    """Parse a page, leaving out what is not shown, and spelling what is shown by position."""
    parser = html.HTMLParser(remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    markup = CONTROL_CODES.sub(" ", CONTROLS.sub(" ", ENDS.sub("", markup)))
    root = etree.fromstring(f"{markup}</html>" if "<" in markup else f"<p>{markup}</p>", parser)
    if root is None or parser.error_log.filter_from_fatals():
        raise SyntaxError("the page cannot be parsed to its end")
    for element in [element for element in root.iterdescendants() if _is_unshown(element)]:
        element.tag = "script"
    etree.strip_elements(root, "script", with_tail=False)
    for element in reversed(list(root.iter("sup", "sub", "math", "img", "q"))):
        text, tail = _spelt(element), element.tail
        element.clear()
        element.tag, element.text, element.tail = "span", text, tail
    return root


def _is_unshown(element: Element) -> bool:
    if element.tag == "body":  # hidden until a script has run
        return False
    if element.tag in UNSHOWN:
        return True
    if not element.attrib:
        return False
    if element.get("hidden", "until-found") != "until-found":
        return True
    if HIDING.search(element.get("style", "")):  # Wikipedia shows a picture of a formula instead
        return element.find("math") is None
    return element.tag not in BLOCKS and not UNSHOWN_CLASSES.isdisjoint(element.classes)


def _spelt(element: Element) -> str:
    text = str(element.text_content())
    match element.tag:
        case "math":
            return mathml_text(element)
        case "img" if "gaiji" in element.classes:
            return described_character(element.get("alt", ""))
        case "img":
            return str(element.get("alt", "")) if "emoji" in element.classes else ""
        case "q":
            return f"“{text}”"
        case "sub":
            return lowered(text)
    links = [*element.iter("a"), *element.iterancestors("a")]
    is_note = NOTE_MARK.fullmatch(text.strip()) and any("#" in a.get("href", "") for a in links)
    return "" if is_note else raised(text)


def passages(root: Element) -> Iterator[Passage]:
    holders, pieces, linked, links = [root], list[str](), 0, 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        starts = event == "start"
        if element.tag in BLOCKS or element is root:
            if text := _collapsed("".join(pieces), holders[-1].tag == "pre"):
                yield Passage(text, holders[-1], linked / len("".join(text.split())))
            pieces, linked = [], 0
            if starts:
                holders.append(element)
            else:
                holders.pop()
        elif element.tag == "a" and "href" in element.attrib:
            links += 1 if starts else -1
        elif element.tag == "br" and starts:
            pieces.append(BREAK)
        if piece := element.text if starts else element.tail:
            pieces.append(piece)
            linked += len("".join(piece.split())) if links else 0


def _collapsed(source: str, keeps_lines: bool) -> str:
    """Collapse white space as CSS does. A full-width indent stays, since it starts a paragraph."""
    lines = []
    source = source.replace("\n", BREAK) if keeps_lines else source
    for line in source.replace("\xad", "").split(BREAK):
        indent = "\u3000" * line.lstrip(" \t\r\n").startswith("\u3000")
        lines.append(indent + re.sub(r"[ \t\xa0]+", " ", join_lines(line.splitlines())))
    text = "\n".join(lines).strip("\n")
    return text if text.strip() else ""
