"""A task's default language. The first migration, which is frozen, names it in this module."""

from django.utils.translation import get_language


def interface_language() -> str:
    return get_language() or "en"
