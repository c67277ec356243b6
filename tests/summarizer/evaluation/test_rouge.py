from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.evaluation.rouge import longest_common_subsequence, rouge


def test_scores_are_f_measures_of_words_pairs_and_the_longest_subsequence():
    found = rouge(["The cat sat.", "On a mat!"], "On a mat the cat slept well.", "en")
    assert found == pytest.approx((2 * 5 / 13, 2 * 3 / 11, 2 * 3 / 13))


def test_a_repeated_word_counts_no_more_often_than_in_the_abstract():
    assert rouge(["cat cat cat"], "cat", "en") == (2 / 4, 0, 2 / 4)


def test_words_are_not_stemmed():
    assert rouge(["cats"], "cat", "en").one == 0


def test_japanese_compares_tokens_as_written():
    assert rouge(["猫が走った。"], "猫が走る。", "ja") == pytest.approx((4 / 7, 2 / 5, 4 / 7))


@pytest.mark.parametrize(("summary", "abstract"), [([], "Cat."), (["Cat."], ""), (["…"], "?")])
def test_without_words_all_scores_are_zero(summary, abstract):
    assert rouge(summary, abstract, "en") == (0, 0, 0)


@given(st.text("abc", max_size=80), st.text("abcd", max_size=80))
def test_the_longest_subsequence_agrees_with_its_definition(first, second):
    @cache
    def longest(i, j):
        if not i or not j:
            return 0
        if first[i - 1] == second[j - 1]:
            return longest(i - 1, j - 1) + 1
        return max(longest(i - 1, j), longest(i, j - 1))

    assert longest_common_subsequence(first, second) == longest(len(first), len(second))
