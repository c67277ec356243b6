import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import select
from summarizer.summary import summary_length


@given(st.integers(1, 5000), st.integers(1, 100))
def test_a_length_is_rounded_up_exactly(sentences, percent):
    assert summary_length(sentences, percent / 100) == -(-sentences * percent // 100)


def test_seven_percent_of_a_hundred_is_seven():
    assert summary_length(100, 0.07) == 7


def test_a_summary_keeps_the_texts_order_and_gives_ties_to_the_earlier_sentence():
    assert select([0.2, 0.5, 0.2, 0.9], count=3) == [0, 1, 3]
    assert select([0.2, 0.5, 0.2, 0.9], rate=0.25) == [3]


@pytest.mark.parametrize("size", [{}, {"rate": 0}, {"rate": 10}, {"count": 0}])
def test_an_impossible_size_is_refused(size):
    with pytest.raises(ValueError, match="rate"):
        select([1, 2], **size)
