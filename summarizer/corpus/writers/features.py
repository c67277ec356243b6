"""The feature table, as ARFF for Weka and as rows. Its texts are taken as one genre."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

from summarizer.corpus.text import Text
from summarizer.corpus.writers.export import Export, Row

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

REMEMBERED = 20_000  # analysed sentences


class _Voted:
    """The voted texts, read again on each pass rather than held."""

    def __init__(self, export: Export) -> None:
        self._export = export

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __iter__(self) -> Iterator[Text]:
        from summarizer.language.words import analyze

        for text in self._export.texts():
            # The cache is sized for training, and would keep hundreds of megabytes.
            if analyze.cache_info().currsize > REMEMBERED:
                analyze.cache_clear()
            if text.ballots:
                yield text


def _tables(export: Export) -> Iterator[tuple[str, "NDArray[np.float64]"]]:
    """Yield each text's id with its rows of `feature_table`, the class last."""
    import numpy as np

    from summarizer.features import Features
    from summarizer.votes import labels

    texts = _Voted(export)
    features = Features(cast(Sequence[Text], texts))
    for text in texts:
        yield text.id, np.column_stack([features.rows(text), labels(text)])


def feature_rows(export: Export) -> Iterator[Row]:
    from summarizer.features import NAMES

    yield ("text_id", *NAMES, "class")
    for key, table in _tables(export):
        for values in _values(table):
            row: list[str | float] = [key, *values]
            yield row


def arff_lines(export: Export) -> Iterator[str]:
    from summarizer.features import CATEGORICAL, NAMES
    from summarizer.language.endings import Ending

    relation = re.sub(r"[^\w-]+", "_", export.name)
    yield f"@relation 'sumvote-{relation}'\n\n"
    tables = [table for _, table in _tables(export)]
    for column, name in enumerate(NAMES):
        kind = "numeric"
        if column in CATEGORICAL:
            # Only up to the highest code, as our trees count them: J48 branches on every value.
            highest = max((table[:, column].max() for table in tables), default=0)
            codes = [code for code in Ending if code <= highest]
            kind = "{" + ",".join(str(code.value) for code in codes) + "}"
            yield f"% {', '.join(f'{code.value} {code.name.lower()}' for code in codes)}\n"
        yield f"@attribute {name} {kind}\n"
    yield "@attribute class {0,1}\n\n@data\n"
    for table in tables:
        yield from (",".join(map(str, values)) + "\n" for values in _values(table))


def _values(table: "NDArray[np.float64]") -> Iterator[list[float]]:
    for row in table.tolist():
        yield [int(value) if value.is_integer() else value for value in row]
