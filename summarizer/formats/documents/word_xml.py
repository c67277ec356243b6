"""Looking into Word's XML, whose namespaces differ between its strict and transitional forms."""

from collections.abc import Iterator
from typing import Any

Element = Any  # lxml has no types of its own

MAX_STYLE_DEPTH = 20  # also ends a circle of styles that are based on each other


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.endswith(f"}}{name}")), "")


def find(element: Element, path: str) -> Element:
    return None if element is None else element.find("{*}" + path.replace("/", "/{*}"))


def value(element: Element, path: str) -> str:
    return attribute(find(element, path), "val")


def is_on(switch: Element) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


class Styles:
    """A document's styles by id. Japanese Word numbers the ids, but keeps English names."""

    def __init__(self, part: Element) -> None:
        styles = [] if part is None else part.iterfind("{*}style")
        self._styles = {key: style for style in styles if (key := attribute(style, "styleId"))}
        self._found: dict[tuple[str, str], Element] = {}

    def names(self, key: str) -> list[str]:
        """Return the style's name, and then those of the styles that it is based on."""
        return [value(style, "name") for style in self._lineage(key)]

    def setting(self, key: str, path: str) -> Element:
        """Return a style's own or inherited setting."""
        if (key, path) not in self._found:
            settings = (find(style, path) for style in self._lineage(key))
            self._found[key, path] = next((s for s in settings if s is not None), None)
        return self._found[key, path]

    def _lineage(self, key: str) -> Iterator[Element]:
        for _ in range(MAX_STYLE_DEPTH):
            if key not in self._styles:
                return
            yield self._styles[key]
            key = value(self._styles[key], "basedOn")
