"""Template filters and tags."""

import json
from collections.abc import Hashable, Iterable
from functools import lru_cache
from html import escape

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from annotator.workers.queues import place_of
from summarizer.language import text_direction

register = template.Library()
register.filter(place_of)
register.filter("direction", text_direction)


@register.filter
def as_json(value: object) -> str:
    """For an attribute's value, where the template's own escaping keeps it safe."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@register.filter
def list_items(items: Iterable[tuple[int, str]]) -> str:
    """Write numbered items. A report has so many that a template's loop took half of its time."""
    return mark_safe("".join(f'<li value="{n:d}">{escape(item)}</li>' for n, item in items))


@register.simple_tag
def include_cached(name: str, **values: Hashable) -> str:
    """Render a template from these values alone. Most rows of a live table stay as they were."""
    return _rendered(name, get_language(), **values)


@lru_cache(maxsize=4096)
def _rendered(name: str, _language: str, /, **values: Hashable) -> str:
    return render_to_string(name, values)
