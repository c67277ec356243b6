"""Printing a Markdown table, a row as soon as it is measured."""

from collections.abc import Callable, Collection, Iterable

from benchmarks.samples import LANGUAGES, SIZES


def header(*titles: str) -> None:
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def by_language_and_size(
    measure: Callable[[str, int], Iterable[tuple[str, object]]], chosen: Collection[str]
) -> None:
    """Print a column for each language and size, and a row for each thing that is measured.

    `chosen` narrows them, as in pages:750 or pages:750:ja.
    """
    sizes = [int(word) for word in chosen if word not in LANGUAGES] or SIZES
    columns = {
        f"{language}, {size:,}": dict(measure(language, size))
        for language in [word for word in chosen if word in LANGUAGES] or LANGUAGES
        for size in sizes
    }
    header("", *columns)
    for name in next(iter(columns.values())):
        row(name, *(column[name] for column in columns.values()))
