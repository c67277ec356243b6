import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import InputError, NothingFitsError, Size, Text, count_words, summarize, train
from tests.samples import make_text

TEXT = make_text(10)


def test_prose_gives_a_fifth_of_its_sentences_which_print_as_running_text():
    summary = summarize(" ".join(TEXT.sentences), language="English")
    assert (summary.method, len(summary), len(summary.scores)) == ("pretrained", 2, 10)
    assert list(summary) == [TEXT.sentences[position] for position in summary.positions]
    assert str(summary) == " ".join(summary.sentences)


def test_japanese_prints_without_spaces_and_fills_its_characters_exactly():
    prose = "朝から雨が降り続いている。試合は来週に延期された。"
    assert str(summarize(prose, characters=len(prose))) == prose
    assert len(summarize(prose, characters=len(prose) - 1)) == 1
    assert count_words("試合は来週に延期された。", "ja") == 8


def test_a_model_is_used_and_named():
    summary = summarize(TEXT, count=3, model=train([], "lead"))
    assert (summary.method, summary.positions) == ("lead", [0, 1, 2])


def test_a_sentence_too_long_for_the_budget_gives_way_to_the_next_best():
    sentences = ["a b c", "a b c d e f", "a b", "a"]
    assert Size(words=5).select([0.9, 0.8, 0.7, 0.6], sentences, "en") == [0, 2]


def test_the_room_that_is_left_does_not_go_to_one_of_the_worst_sentences():
    sentences, scores = ["a b c"] * 29 + ["a"], list(range(30, 0, -1))
    assert Size(words=4).select(scores, sentences, "en") == [0]
    assert Size(words=1).select(scores, sentences, "en") == [29]
    assert len(Size(words=88).select(scores, sentences, "en")) == 30


def test_a_budget_that_no_sentence_fits_is_refused_with_the_least_that_would_do():
    with pytest.raises(NothingFitsError, match="has 4 words, and the limit is 2"):
        summarize("The bridge is closed. The ferry does not run either.", words=2, language="en")


@given(
    st.lists(st.lists(st.text(min_size=1, max_size=70), max_size=5), max_size=4),
    st.sampled_from(["words", "characters"]),
    st.integers(1, 200),
)
def test_any_text_stays_within_its_budget_or_is_refused(paragraphs, unit, budget):
    try:
        summary = summarize(Text(language="en", paragraphs=paragraphs), **{unit: budget})
    except InputError:
        return
    assert summary.sentences
    assert all(-1 < score < 1 for score in summary.scores)
    assert len(str(summary).split() if unit == "words" else str(summary)) <= budget


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (TEXT, {"words": 9, "count": 1}, "only one size"),
        (TEXT, {"words": 0}, "at least 1"),
        (TEXT, {"count": 1.5}, "whole number"),
        (TEXT, {"characters": "200"}, "must be a number"),
        (TEXT, {"rate": 20}, "rate"),
        (TEXT, {"model": "news.model"}, "load_model"),
        (TEXT, {"language": "Swedish"}, "a code such as"),
        (TEXT.sentences, {}, "a string or a Text"),
        ("my/story.TXT\n", {}, "only the name of a file"),
        ("https://example.org/a", {}, "only the name of a file"),
        (" \n", {"language": "en"}, "no sentences"),
    ],
)
def test_a_slip_is_explained(text, options, message):
    with pytest.raises(InputError, match=message):
        summarize(text, **options)
