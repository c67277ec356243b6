"""The process that tells a page's article from its menus, advertisements and comments.

Trafilatura finds the article. Its wording is taken from the page itself, because Trafilatura's
own output can lose paragraphs, lists and the spaces between words.
"""

from collections.abc import Iterator
from copy import deepcopy

import regex
import trafilatura
from trafilatura.settings import Extractor

from summarizer.formats.documents.isolation import serve
from summarizer.formats.documents.web.markup import HEADINGS, Element, Passage, passages, shown_tree
from summarizer.language.lines import ends_sentence

AROUND_TAGS = frozenset({"nav", "footer", "aside", "menu", "figcaption"})
# A role, an id or a class. The last two are Aozora Bunko's.
AROUND_NAMES = frozenset(
    """navigation contentinfo complementary banner search dialog doc-endnotes nav navbar menu footer
    sidebar breadcrumb breadcrumbs ad ads advertisement share comments toc footnotes references
    hatnote noprint bibliographical_information notation_notes""".split()
)
# Parts of names, which count only against what Trafilatura left out too.
EXTRAS = regex.compile(
    r"author|banner|byline|caption|comment|cookie|copyright|foot|menu|meta|nav|newsletter|promo|"
    r"rank|recommend|related|shar[ei]|side|sns|social|sponsor|subscri|teaser|widget|\bad[sv_-]"
)
NOT_LETTERS = regex.compile(r"[^\p{L}\p{N}]+")
OPENING = 30  # letters, by which a passage is found again
LISTED = frozenset({"li", "dt", "dd", "blockquote"})
MAX_LABEL = 100  # characters; a longer passage is prose, however it ends
MIN_ARTICLE = 100  # characters; given fewer, Trafilatura takes the whole page
MAX_CELL = 500  # characters; a table with a longer cell lays out the page


def read_article(markup: bytes) -> tuple[list[tuple[str, bool]], list[str]]:
    """Return the article's blocks, and the passages that are left out."""
    root = shown_tree(markup.decode())
    left_out = []
    for element in list(_surroundings(root, _prose_length(root))):
        left_out += [passage.text for passage in passages(element)]
        element.clear(keep_tail=True)
    found = list(passages(root))
    blocks: list[tuple[str, bool]] = []
    for passage, kept in zip(found, _in_article(found, _openings(root)), strict=True):
        if kept:
            blocks += (passage.text, passage.holder.tag in HEADINGS), ("", False)
        else:
            left_out.append(passage.text)
    return blocks, left_out


def _prose_length(element: Element) -> float:
    return sum(len(passage.text) * (1 - passage.linked) for passage in passages(element))


def _surroundings(root: Element, total: float) -> Iterator[Element]:
    """Yield what the markup itself sets apart, unless it holds nearly all of the page's prose."""
    waiting = list(root)
    while waiting:
        element = waiting.pop()
        holds_article = element.tag in ("body", "main", "article")
        if not holds_article and _is_apart(element) and _prose_length(element) < 0.8 * total:
            yield element
        else:
            waiting += element


def _names(element: Element) -> str:
    return " ".join(element.get(key, "") for key in ("role", "id", "class")).lower()


def _is_apart(element: Element) -> bool:
    if element.tag == "pre":
        return element.find("code") is not None
    if element.tag == "table" and element.find(".//th") is not None:
        return all(len(cell.text_content()) < MAX_CELL for cell in element.iter("td"))
    names = _names(element).split()
    is_box = element.tag in ("div", "section", "ul", "ol", "td", "table", "header", "p")
    return element.tag in AROUND_TAGS or (is_box and not AROUND_NAMES.isdisjoint(names))


def _opening(line: str) -> str:
    return NOT_LETTERS.sub("", line[: 4 * OPENING])[:OPENING]


def _openings(root: Element) -> set[str]:
    options = Extractor(comments=False, fast=True)
    options.min_extracted_size = MIN_ARTICLE
    article = trafilatura.extract(deepcopy(root), options=options) or ""
    return set(map(_opening, article.splitlines())) - {""}


def _in_article(found: list[Passage], openings: set[str]) -> list[bool]:
    """Keep what Trafilatura chose, and the prose that stands with it."""
    is_prose = [p.linked < 0.8 or (ends_sentence(p.text) and p.holder.tag == "p") for p in found]
    chosen = [
        number
        for number, passage in enumerate(found)
        if is_prose[number]
        and passage.holder.tag not in HEADINGS
        and not openings.isdisjoint(map(_opening, passage.text.splitlines()))
    ]
    if not chosen:
        return is_prose
    kinds = {_kind(found[number].holder) for number in chosen}
    first, last = (_lineage(found[number].holder) for number in (chosen[0], chosen[-1]))
    box = next(element for element in first if element in last and element.tag != "p")
    inside = _content_of(box)
    kept = [False] * len(found)
    for number, (text, holder, _linked) in reversed(list(enumerate(found))):
        between = chosen[0] < number < chosen[-1]
        if holder.tag in HEADINGS:
            kept[number] = any(kept[number + 1 : number + 2]) or (between and holder in inside)
        elif is_prose[number]:
            stands_with = holder in inside and (between or box.tag != "body" or holder.tag == "li")
            is_text = holder.tag in LISTED or ends_sentence(text) or len(text) > MAX_LABEL
            kept[number] = _kind(holder) in kinds or (stands_with and is_text)
    return kept


def _lineage(element: Element) -> list[Element]:
    return [element, *element.iterancestors()]


def _content_of(box: Element) -> set[Element]:
    content, waiting = {box}, list(box)
    while waiting:
        element = waiting.pop()
        if element.tag not in ("header", "form") and not EXTRAS.search(_names(element)):
            content.add(element)
            waiting += element
    return content


def _kind(holder: Element) -> tuple[Element, str, str]:
    """A <div> is like no other, since pages build everything of them, unless it has a class."""
    classes = holder.get("class", "")
    alone = holder.tag in ("div", "td") and not classes
    return holder if alone else holder.getparent(), holder.tag, classes


if __name__ == "__main__":
    serve(read_article, SyntaxError, RecursionError)
