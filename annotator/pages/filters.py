"""Template filters."""

import json

from django import template

from annotator.workers.queues import place_of
from summarizer.language import text_direction

register = template.Library()
register.filter(place_of)
register.filter("direction", text_direction)


@register.filter
def as_json(value: object) -> str:
    """For an attribute's value, where the template's own escaping keeps it safe."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
