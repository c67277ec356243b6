"""The manual's files, and its Markdown as HTML."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings

INDEX = "docs/README.md"
SERVED = ("README.md", "CHANGELOG.md", "docs/**/*.md", "docs/**/*.png")


@dataclass(frozen=True)
class Page:
    title: str
    language: str
    html: str


@cache
def files() -> dict[str, Path]:
    """Return all that is served, by its path in the repository, so that relative links work."""
    root = settings.ASSETS_DIR
    return {path.relative_to(root).as_posix(): path for glob in SERVED for path in root.glob(glob)}


@cache
def read_page(path: Path) -> Page:
    from markdown_it import MarkdownIt  # here, so that the site starts without it

    markdown = MarkdownIt("commonmark").enable("table")
    tokens = markdown.parse(path.read_text(encoding="utf-8"))
    headings, anchors = [], Counter[str]()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            parts = tokens[at + 1].children or []
            headings.append("".join(p.content for p in parts if p.type in ("text", "code_inline")))
            # As GitHub names them, so that one link serves both.
            anchor = re.sub(r"[^\w-]", "", headings[-1].lower().replace(" ", "-"))
            token.attrs["id"] = f"{anchor}-{anchors[anchor]}" if anchors[anchor] else anchor
            anchors[anchor] += 1
        elif token.type == "table_open":
            token.attrs["tabindex"] = 0  # so that a keyboard can scroll a wide one
        elif "style" in token.attrs:  # a cell's alignment
            token.attrs["class"] = str(token.attrs.pop("style")).removeprefix("text-align:")
    html = markdown.renderer.render(tokens, markdown.options, {})
    return Page(headings[0], "ja" if path.name.endswith(".ja.md") else "en", html)
