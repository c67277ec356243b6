"""A corpus file's keys for attributes, rounds, a reference and systems' scores.

Files are free to have other keys, and older ones may use these names for something else. So a
value that does not fit is no fault: it stays among the other keys, and the import says so.
"""

from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any

from summarizer.messages import _, gettext_noop
from summarizer.text import ATTRIBUTES, BALLOT_ROUNDS, GROUP, NOTES, REFERENCE, ROUNDS, SYSTEMS

MAX_LABEL = 100  # characters in the name of a group, an attribute or a system
MAX_VALUE = 1000

SHAPES = {
    ATTRIBUTES: gettext_noop("short values by name, for each annotator who has a ballot here"),
    REFERENCE: gettext_noop("a list of different positions in the text"),
    NOTES: gettext_noop("a note for each of some positions in the text"),
    SYSTEMS: gettext_noop("a number for each sentence, under each system's name"),
    ROUNDS: gettext_noop("a list of rounds, as an export writes them"),
    BALLOT_ROUNDS: gettext_noop("the name of a round, for each of some ballots"),
}


def take_optional(
    extra: dict[str, Any], length: int, annotators: Collection[str], note: Callable[[str], object]
) -> dict[str, Any]:
    """Move the values that fit out of `extra`, and return them as fields of `Text`."""
    readers: dict[str, tuple[str, Callable[[Any], object]]] = {
        ATTRIBUTES: ("annotator_attributes", lambda value: _attributes(value, annotators)),
        REFERENCE: ("reference", lambda value: _reference(value, length)),
        NOTES: ("reference_notes", lambda value: _notes(value, length)),
        SYSTEMS: ("system_scores", lambda value: _systems(value, length)),
        ROUNDS: (
            "rounds",
            lambda value: isinstance(value, list) and all(map(_is_round, value)) and value,
        ),
        BALLOT_ROUNDS: ("ballot_rounds", lambda value: _ballot_rounds(value, annotators)),
    }
    fields = {}
    for key, (field, read) in readers.items():
        if not extra.get(key):
            continue
        if checked := read(extra[key]):
            fields[field] = checked
            del extra[key]
        else:
            message = _('"%(key)s" is only kept with its text, since it is not %(shape)s')
            note(message % {"key": key, "shape": _(SHAPES[key])})
    return fields


def fits_attribute(name: str, value: str) -> bool:
    return _is_label(name) and len(value) <= (MAX_LABEL if name == GROUP else MAX_VALUE)


def _is_label(name: object) -> bool:
    return isinstance(name, str) and 0 < len(name) <= MAX_LABEL and name == name.strip()


def _attributes(value: object, annotators: Collection[str]) -> dict[str, dict[str, str]] | None:
    if not isinstance(value, dict) or value.keys().isdisjoint(annotators):
        return None
    people = {}
    for annotator, given in value.items():
        if not isinstance(given, dict) or any(isinstance(v, list | dict) for v in given.values()):
            return None
        own = {name: str(item).strip() for name, item in given.items() if item is not None}
        if not all(fits_attribute(name, item) for name, item in own.items()):
            return None
        if own := {name: item for name, item in own.items() if item}:
            people[annotator] = own
    return people


def _reference(value: object, length: int) -> list[int] | None:
    if not isinstance(value, list) or not all(_is_number(n) and n in range(length) for n in value):
        return None
    return sorted(map(int, value)) if len(set(value)) == len(value) else None


def _notes(value: object, length: int) -> dict[str, str] | None:
    if not isinstance(value, dict) or not all(isinstance(note, str) for note in value.values()):
        return None
    return value if value.keys() <= set(map(str, range(length))) else None


def _systems(value: object, length: int) -> dict[str, list[float]] | None:
    if not isinstance(value, dict) or not all(
        _is_label(name) and isinstance(s, list) and len(s) == length and all(map(_is_number, s))
        for name, s in value.items()
    ):
        return None
    return {name: list(map(float, scores)) for name, scores in value.items()}


def _is_round(value: object) -> bool:
    match value:
        case {"name": name, "kind": "lesson" | "homework", **rest} if _is_label(name):
            groups, count = rest.pop("groups", None) or [], rest.pop("count", None) or 1
            return (
                isinstance(groups, list)
                and all(map(_is_label, groups))
                and type(count) is int
                and 0 < count < 2**31
                and rest.keys() <= {"opens_at", "closes_at", "revealed_at"}
                and all(map(_is_time, filter(None, rest.values())))
            )
    return False


def _is_time(value: Any) -> bool:
    try:
        return 1 < datetime.fromisoformat(value).year < 9999
    except (TypeError, ValueError):
        return False


def _ballot_rounds(value: object, annotators: Collection[str]) -> dict[str, str] | None:
    if isinstance(value, dict) and all(k in annotators and _is_label(v) for k, v in value.items()):
        return value
    return None


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e308
