from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.evaluation.measures import precision, vote_coverage


@given(
    st.lists(st.tuples(st.integers(0, 2), st.integers(0, 1)), min_size=3, max_size=5),
    st.integers(1, 3),
)
def test_precision_is_the_mean_over_all_ways_to_break_ties(sentences, count):
    orders = (sorted(order, key=lambda s: -s[0]) for order in permutations(sentences))
    expected = np.mean([np.mean([label for _, label in order[:count]]) for order in orders])
    assert precision(*zip(*sentences, strict=True), count) == pytest.approx(expected)


def test_vote_coverage_compares_with_the_best_summary_of_that_size():
    assert vote_coverage([0.9, 0.8, 0.1, 0.1], [1, 3, 5, 0], 2) == (1 + 3) / (5 + 3)
