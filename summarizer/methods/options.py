"""Checks of the options that a method is given."""

from collections.abc import Sequence
from numbers import Integral

from summarizer.errors import InputError
from summarizer.language.words import WORD


def check_count(name: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}.")


def check_share(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= 1:
        raise InputError(f"{name} must lie above 0 and at most at 1, not {value!r}.")


def check_flag(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise InputError(f"{name} must be true or false, not {value!r}.")


def check_phrases(name: str, value: object) -> None:
    # A string is itself a sequence of strings, and would be read letter by letter.
    if isinstance(value, str) or not isinstance(value, Sequence):
        raise InputError(f"{name} must be a list of strings, not {value!r}.")
    for phrase in value:
        if not isinstance(phrase, str) or not WORD.search(phrase):
            raise InputError(f"Each of {name} must hold a word, and {phrase!r} does not.")
