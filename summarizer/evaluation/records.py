"""An experiment's figures one by one and unrounded, for its CSV."""

from collections.abc import Iterator
from typing import NamedTuple

from summarizer.evaluation.results import Comparison, GenreResults, Results, Row


class Record(NamedTuple):
    """One figure, unrounded: a line of the CSV."""

    genre: str
    measure: str
    method: str
    training: str
    size: str
    value: float
    low: float | None = None
    high: float | None = None
    against: str = ""
    p: float | None = None
    corrected_p: float | None = None
    text: str = ""


def measure_records(results: Results, genre: GenreResults, measure: str) -> Iterator[Record]:
    for label, row in genre.measures[measure].items():
        yield from row_records(results, row, genre.name, measure, label, "all")
    for comparison in genre.comparisons.get(measure, ()):
        yield comparison_record(genre, measure, comparison)


def text_records(results: Results) -> Iterator[Record]:
    """Yield each text's mean over the sizes, by every measure and row."""
    for genre in (genre for genre in results.genres if genre.genre is not None):
        for measure, rows in genre.measures.items():
            for label, row in rows.items():
                for text, value in zip(genre.text_ids, row.texts, strict=True):
                    if value is not None:
                        yield Record(genre.name, measure, label, "all", "text", value, text=text)


def row_records(
    results: Results, row: Row, genre: str, measure: str, method: str, training: str
) -> Iterator[Record]:
    sizes = zip(results.sizes, row.sizes, strict=False)
    for size, found in [*sizes, ("mean", row.mean), ("vs lead", row.versus_lead)]:
        yield Record(genre, measure, method, training, size, found.value, found.low, found.high)


def comparison_record(genre: GenreResults, measure: str, tested: Comparison) -> Record:
    found = tested.difference
    return Record(
        *(genre.name, measure, tested.method, "all", "test", found.value, found.low, found.high),
        against=tested.against,
        p=tested.p,
        corrected_p=tested.corrected_p,
    )
