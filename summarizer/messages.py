"""The library's messages are in English, unless the program that uses it translates them."""

from collections.abc import Callable, Sequence

_translator: Callable[[str], str] = str


def translate_with(translator: Callable[[str], str]) -> None:
    global _translator
    _translator = translator


def _(message: str) -> str:
    return _translator(message)


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogue, to be translated only when it is shown."""
    return message


def number_of(count: int, noun: str) -> str:
    """Write "1 text" or "2 texts", for what is only ever in English."""
    return f"{count} {noun}{'s' * (count != 1)}"


def quoted(names: Sequence[str]) -> str:
    """List users' names for a message: the first ten, cut short, and how many there are."""
    shown = ", ".join(f'"{name[:60]}"' for name in names[:10]).replace("\0", "")
    return f"{shown}, … ({len(names):,})" if len(names) > 10 else shown
