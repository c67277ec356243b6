from summarizer import Text
from summarizer.methods.kupiec import features


def test_length_is_short_up_to_five_words_and_long_above_the_median():
    sentences = ["word " * count for count in (2, 5, 6, 7, 9)]
    assert features.length_classes(sentences, "en") == [0, 0, 1, 2, 2]


def test_only_the_first_ten_and_last_five_paragraphs_have_places():
    text = Text(language="en", paragraphs=[["A."] * 5, *[["B."]] * 15, ["C."] * 2])
    assert features.paragraph_places(text) == [1, 2, 2, 3, 4, *[5] * 9, 0, 0, *[5] * 4, 9, 12]


def test_thematic_words_are_the_repeated_content_words():
    sentences = ["The cats chase the dog.", "A cat and a cat.", "Dogs bark.", "The end."]
    assert features.thematic_scores(sentences, "en") == [3 + 2, 3, 2, 0]


def test_a_names_first_mention_counts_double():
    sentences = [
        "They saw Oslo and Bergen.",
        "Oslo is cold.",
        "Cold is The word.",
        "Cold, The end.",
    ]
    assert features.name_scores(sentences, "en") == [4, 2, 0, 0]


def test_japanese_names_are_proper_nouns():
    assert features.name_scores(["京都へ行く。", "寺を見る。", "京都の寺だ。"], "ja") == [4, 0, 2]


def test_the_top_tenth_and_the_top_three_tenths_are_graded():
    assert features.grades([1, 9, 1, 5, 7, 1, 1, 1, 1, 1]) == [0, 2, 0, 1, 1, 0, 0, 0, 0, 0]
    assert features.grades([0, 0]) == [0, 0]
