from math import log

import pytest

from summarizer import Text, feature_table

CATS = Text(
    language="en",
    paragraphs=[["Cats chase cats.", "Dogs sleep?"], ["Birds sing!"]],
    ballots={"a": [1]},
)
DOGS = Text(language="en", paragraphs=[["Dogs bark."]], ballots={"a": [0]})
UNVOTED = Text(language="en", paragraphs=[["Dogs chase foxes."]])


def test_rows_hold_nomotos_features():
    table = feature_table([CATS, DOGS])
    columns = dict(zip(table.names, table.X[:3].T.tolist(), strict=True))
    assert columns == {
        "Pos": [0, 1, 2],
        "LocSen": [0, 1 / 3, 2 / 3],
        "LocPar": [0, 0, 0.5],
        "LocWithinPar": [0, 0.5, 0],
        "LenText": [3, 3, 3],
        "LenSen": [16, 11, 11],
        "Weight": pytest.approx([(2 * (1 + log(2)) + 1) * log(2), log(2), 2 * log(2)]),
        "EndCue": [0, 1, 2],
    }
    assert table.y.tolist() == [0, 1, 0, 1]
    assert table.positions.tolist() == [0, 1, 2, 0]
    assert [table.names[column] for column in table.categorical] == ["EndCue"]


def test_a_scored_text_counts_once_among_the_texts():
    table = feature_table([CATS, DOGS])
    weight = table.features.rows(UNVOTED)[0, table.names.index("Weight")]
    assert weight == pytest.approx(log(3 / 3) + log(3 / 2) + log(3 / 1))
    assert table.features.rows(CATS).tolist() == table.X[:3].tolist()


def test_texts_without_ballots_change_nothing():
    assert feature_table([CATS, UNVOTED, DOGS]).X.tolist() == feature_table([CATS, DOGS]).X.tolist()
    assert feature_table([UNVOTED]).X.shape == (0, 8)
