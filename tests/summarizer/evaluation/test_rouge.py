import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from summarizer.evaluation.rouge import rouge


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


def rouge_scores(summary, abstract, *, stem):
    found = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=stem).score(abstract, summary)
    return pytest.approx([score.fmeasure for score in found.values()])


@given(st.text("abc", max_size=80), st.text("abcd", max_size=80))
def test_plain_words_score_as_in_rouge_score(first, second):
    summary, abstract = " ".join(first), " ".join(second)
    assert rouge([summary], abstract, "en") == rouge_scores(summary, abstract, stem=False)


def test_with_stemming_any_english_scores_as_in_rouge_score():
    summary = ["The café's ponies were dying for days.", "It wasn't 3.5 generously sized skies."]
    abstract = "A pony died in a day at the caf; its sizes, 3 or 5, weren't generous as the sky."
    found = rouge(summary, abstract, "en", stem=True)
    assert found == rouge_scores(" ".join(summary), abstract, stem=True)
    assert found.one > 2 * rouge(summary, abstract, "en").one


def test_stemming_follows_the_texts_language():
    assert rouge(["猫が走った"], "猫が走る", "ja", stem=True).one == pytest.approx(6 / 7)
    assert rouge(["Häuser"], "Haus", "de", stem=True).one == 1


def test_real_papers_score_as_in_rouge_score(corpus):
    for text in corpus("scisumm")[:15]:
        expected = rouge_scores(" ".join(text.sentences[:5]), text.abstract, stem=True)
        assert rouge(text.sentences[:5], text.abstract, "en", stem=True) == expected
