import pytest

from summarizer import dov
from summarizer.votes.counts import labels, vote_threshold
from tests.samples import make_text


@pytest.mark.parametrize(
    ("ballots", "votes"),
    [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (7, 3), (9, 3), (10, 5), (14, 6), (21, 9)],
)
def test_the_threshold_scales_three_of_seven(ballots, votes):
    assert vote_threshold(ballots) == votes


def test_labels_follow_the_threshold_or_a_fixed_count():
    text = make_text(3, ballots={"a": [0, 1], "b": [0], "c": []})
    assert labels(text).tolist() == [1, 0, 0]
    assert labels(text, min_votes=1).tolist() == [1, 1, 0]


def test_the_dov_adds_votes_by_position_and_fills_in_zeros():
    texts = [make_text(2, ballots={"a": [0, 1], "b": [0]}), make_text(4, ballots={"a": [0, 2]})]
    assert dov(texts).tolist() == [3, 1, 1, 0]
    assert dov([]).tolist() == []
