"""A worker's question about how to read a file."""

from typing import Any

from django.utils.translation import gettext as _

from summarizer.formats import MEANINGS


def labelled_choices(result: dict[str, Any]) -> list[tuple[str, str]]:
    """Pair each answer to a question with the words on its button."""
    choices = result.get("choices", [])
    if result.get("option") == "same_id":
        return [(choice, _("Add") if choice == "add" else _("Replace")) for choice in choices]
    if result.get("option") != "column":
        return [(choice, choice) for choice in choices]
    parts = [choice.rpartition("=") for choice in choices]
    by_header = len({header for header, _equals, _meaning in parts}) > 1
    labels = [header if by_header else _(MEANINGS[meaning]) for header, _equals, meaning in parts]
    return list(zip(choices, labels, strict=True))
