"""The optional fields of a release, which go in only where they are named."""

import json
from collections.abc import Collection, Iterable

from summarizer.messages import _
from summarizer.tables import one_line
from summarizer.text import OPTIONAL_KEYS, CorpusError

BUILT_IN = ("genre", "title", "study", "instructions", "groups")
GENRE, TITLE, STUDY, INSTRUCTIONS, GROUPS = BUILT_IN
KEY = "key:"  # marks a text's own key whose name could be taken for another field's


def field_name(key: str) -> str:
    return KEY + key if not key or key in BUILT_IN or key.startswith(KEY) else key


def offered_keys(keys: Iterable[str]) -> dict[str, str]:
    """Map a text's other keys to their fields. Attributes and notes have none, however written."""
    return {key: field_name(key) for key in keys if not key.startswith(OPTIONAL_KEYS)}


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def chosen_fields(given: Iterable[str], offered: Collection[str]) -> list[str]:
    """Return the fields that are named, singly or parted by commas. Refuses an unknown one."""
    names: list[str] = []
    for value in given:
        names += [value] if value in offered else filter(None, map(str.strip, value.split(",")))
    if unknown := [name for name in names if name not in offered]:
        raise CorpusError(
            _('There is no field "%(name)s" to include. The fields are: %(fields)s.')
            % {"name": one_line(unknown[0][:100]), "fields": one_line(", ".join(offered))}
        )
    return list(dict.fromkeys(names))
