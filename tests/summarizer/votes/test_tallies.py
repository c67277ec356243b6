import krippendorff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.votes.tallies import Tallies, agreement
from tests.samples import make_text, voted_texts


@given(st.lists(st.integers(1, 9), min_size=1, max_size=5), st.integers(0, 1000))
def test_alpha_equals_the_krippendorff_packages(voters, seed):
    texts = [voted_texts(1, voters=count, seed=seed + n)[0] for n, count in enumerate([2, *voters])]
    judgements = [
        [
            float(position in text.ballots[f"v{voter}"]) if f"v{voter}" in text.ballots else np.nan
            for text in texts
            for position in range(len(text))
        ]
        for voter in range(9)
    ]
    expected = krippendorff.alpha(judgements, level_of_measurement="nominal")
    assert agreement(texts) == pytest.approx(expected)
    assert Tallies.of(texts).agreements == [pytest.approx(agreement([text])) for text in texts]


@pytest.mark.parametrize("ballots", [{}, {"a": [0]}, {"a": [], "b": []}])
def test_alpha_is_undefined_without_two_ballots_or_any_difference(ballots):
    assert agreement([make_text(ballots=ballots)]) is None
    assert Tallies.of([make_text(ballots=ballots)]).agreements == [None]
