"""The feature table, as ARFF for Weka and as rows. Its texts are taken as one genre."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.formats.export import Export, Row, spooled
from summarizer.formats.release.outlines import is_long
from summarizer.language.endings import Ending
from summarizer.language.fingerprints import squeezed
from summarizer.language.words import analyze_once
from summarizer.methods.nomoto.features import CATEGORICAL, NAMES, Unweighed, WordWeights, unweighed
from summarizer.text import Text
from summarizer.votes.counts import labels


class _Tagged(NamedTuple):
    id: str
    features: Unweighed
    classes: list[int]


class _Table(NamedTuple):
    highest: NDArray[np.float64]  # of each column but Weight
    rows: Iterator[tuple[str, list[float]]]  # a text's id, and a sentence's features and class


def feature_rows(export: Export) -> Iterator[Row]:
    yield ("text_id", *NAMES, "class")
    with _table(export.texts()) as table:
        for key, values in table.rows:
            row: list[str | float] = [key, *values]
            yield row


def withheld_feature_rows(export: Export) -> Iterator[Row]:
    """Leave out what could confirm a guessed word: Weight, and a short sentence's EndCue."""
    yield ("text_id", *(name for name in NAMES if name != "Weight"), "class")
    for rows in map(_withheld_rows, (text for text in export.texts() if text.ballots)):
        yield from rows


def _withheld_rows(text: Text) -> list[Row]:
    rows: list[Row] = []
    features = unweighed(text, analyze_once).rows.tolist()
    for sentence, row, label in zip(text.sentences, features, labels(text).tolist(), strict=True):
        *layout, _weight, ending = (int(value) if value.is_integer() else value for value in row)
        rows.append((text.id, *layout, ending if is_long(squeezed(sentence)) else None, label))
    return rows


def arff_lines(export: Export) -> Iterator[str]:
    relation = re.sub(r"[^\w-]+", "_", export.name)
    yield f"@relation 'sumvote-{relation}'\n\n"
    with _table(export.texts()) as table:
        for column, name in enumerate(NAMES):
            kind = "numeric"
            if column in CATEGORICAL:
                # Only up to the highest code, as our trees count them: J48 branches on every value.
                codes = [code for code in Ending if code <= table.highest[column]]
                kind = "{" + ",".join(str(code.value) for code in codes) + "}"
                yield f"% {', '.join(f'{code.value} {code.name.lower()}' for code in codes)}\n"
            yield f"@attribute {name} {kind}\n"
        yield "@attribute class {0,1}\n\n@data\n"
        yield from (",".join(map(str, values)) + "\n" for _, values in table.rows)


@contextmanager
def _table(texts: Iterable[Text]) -> Iterator[_Table]:
    """Give the rows of `feature_table`. Texts wait on disk until every word has been counted."""
    weights, highest = WordWeights(), np.zeros(len(NAMES))

    def counted() -> Iterator[_Tagged]:
        for tagged in map(_tagged, (text for text in texts if text.ballots)):
            weights.add(tagged.features.words)
            np.maximum(highest, tagged.features.rows.max(axis=0, initial=0), out=highest)
            yield tagged

    with spooled(counted()) as again:
        rows = (
            (key, [int(value) if value.is_integer() else value for value in row] + [label])
            for key, found, classes in again()
            for row, label in zip(weights.rows(found).tolist(), classes, strict=True)
        )
        yield _Table(highest, rows)


def _tagged(text: Text) -> _Tagged:
    return _Tagged(text.id, unweighed(text, analyze_once), labels(text).tolist())
