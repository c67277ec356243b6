import subprocess
import sys
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import Text, select
from summarizer.methods import luhn
from tests.samples import make_text


def scores(*sentences, language="en", **options):
    text = Text(language=language, paragraphs=[list(sentences)])
    return luhn.train([], **options).score(text).tolist()


def test_four_significant_words_in_a_span_of_seven_score_16_sevenths():
    assert scores("Today cats and cat cats sleep near cats again.") == [16 / 7]


def test_a_sentence_scores_as_its_best_cluster():
    assert scores("Cat cat of the of the of cat cat cat.") == [9 / 3]


@pytest.mark.parametrize(("gap", "expected"), [(3, 0), (4, 4 / 6)])
def test_a_cluster_bridges_no_more_than_the_gap(gap, expected):
    assert scores("Cat of the of the cat.", gap=gap) == [expected]


def test_only_the_most_frequent_share_is_significant():
    sentences = ("Cat cat cat.", "Dog dog.", "Bird fish.")
    assert scores(*sentences) == [3, 0, 0]
    assert scores(*sentences, significant_share=0.5) == [3, 2, 0]
    assert scores(*sentences, significant_share=1) == [3, 2, 0]
    assert scores(*sentences, significant_share=1, min_count=1) == [3, 2, 2]


def test_further_stop_words_are_dropped_in_all_their_forms():
    assert scores("Cat cat cat.", "Dog dog.", stop_words=["Cats"]) == [0, 2]


def test_premium_words_weigh_more_however_rare():
    sentences = ("Cat cat.", "Cat and dogs.", "A bird.")
    assert scores(*sentences, premium_words=["dog", "the birds"]) == [2, 9 / 3, 4]
    assert scores(*sentences, premium_words=["dog"], premium_weight=5) == [2, 36 / 3, 0]


def test_a_premium_word_may_be_a_stop_word():
    assert scores("The WHO met.", "Nobody came.", premium_words=["WHO"]) == [4, 0]


def test_japanese_counts_lemmas():
    assert scores("走る犬が走った。", "雨だ。", language="ja") == [4 / 4, 0]
    assert scores("走る犬が走った。", "雨だ。", language="ja", premium_words=["雨"]) == [1, 4]


def test_a_language_without_a_list_passes_over_its_function_words():
    assert scores("Na wa na wa na.", "Paka na paka.", language="sw") == [0, 4 / 3]


def test_subdividing_takes_the_best_of_each_section():
    paragraphs = [["Cat cat cat.", "Cat cat cat cat."], ["Rain."], ["Cat of the cat.", "Snow."]]
    text = Text(language="en", paragraphs=paragraphs, headings=["A", "B", "B"])
    assert select(luhn.train([]).score(text), count=2) == [0, 1]
    subdivided = luhn.train([], subdivide=True).score(text)
    assert select(subdivided, count=2) == [1, 3]
    assert subdivided.tolist() == [1 / (1 + 1 / 4), 4, 0, 1, 0]


def test_without_sections_spans_overlap_by_half():
    assert luhn.subdivisions(make_text(9), 4) == [range(n, n + 4) for n in (0, 2, 4, 5)]
    assert luhn.subdivisions(replace(make_text(4), headings=["Only"]), 40) == [range(4)]


def test_subdividing_a_short_text_keeps_its_ranking():
    text = make_text(30)
    whole, subdivided = (luhn.train([], subdivide=flag).score(text) for flag in (False, True))
    assert all(select(whole, count=n) == select(subdivided, count=n) for n in range(1, 30))


@given(st.lists(st.sampled_from([0, 0.4, 1, 2, 9]), min_size=1, max_size=40), st.integers(2, 12))
def test_the_best_of_every_span_comes_first(values, span):
    parts = luhn.subdivisions(make_text(len(values)), span)
    best = {top for part in parts if values[top := max(part, key=values.__getitem__)]}
    rescored = luhn.best_of_each(np.array(values, float), parts)
    assert not best or select(rescored, count=len(best)) == sorted(best)


@given(st.lists(st.sampled_from(["cat", None, None]), max_size=25), st.integers(0, 5))
def test_clusters_agree_with_a_search_of_all_spans(words, gap):
    places = [place for place, word in enumerate(words) if word]
    runs = [places[i : j + 1] for i, j in combinations(range(len(places)), 2)]
    joined = [set(run) for run in runs if all(b - a <= gap + 1 for a, b in pairwise(run))]
    whole = [run for run in joined if not any(run < other for other in joined)]
    expected = max((len(run) ** 2 / (max(run) - min(run) + 1) for run in whole), default=0)
    assert luhn.best_cluster(tuple(words), {"cat": 1}, gap) == expected


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("gap", -1),
        ("gap", 1.5),
        ("significant_share", 0),
        ("min_count", 0),
        ("stop_words", ["?"]),
        ("premium_words", "cat"),
        ("premium_weight", 0.5),
        ("premium_weight", float("nan")),
        ("subdivide", "no"),
        ("span", 1),
    ],
)
def test_a_bad_option_is_named(option, value):
    with pytest.raises(ValueError, match=option):
        luhn.train([], **{option: value})


def test_it_imports_neither_numba_nor_scikit_learn():
    code = "import sys, summarizer.methods.luhn; assert not {'numba', 'sklearn'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", code], check=True)
