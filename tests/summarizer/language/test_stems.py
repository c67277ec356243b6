import pytest

from summarizer.language.stems import SNOWBALL, content_stems, frequent, stem


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("en-GB", ["connected", "connections"]),
        ("de", ["katze", "katzen"]),
        ("ru", ["кошка", "кошки"]),
    ],
)
def test_forms_of_a_word_share_a_stem(language, forms):
    assert len({stem(form, language) for form in forms}) == 1


def test_a_language_without_a_stemmer_keeps_its_words():
    assert stem("vitabu", "sw") == "vitabu"


@pytest.mark.parametrize("language", SNOWBALL)
def test_every_listed_language_stems(language):
    assert stem("radio", language)


def test_stop_words_numbers_and_lone_letters_keep_their_places():
    assert content_stems(["The 12 cats of x ran."], "en") == [
        (None, None, "cat", None, None, "ran")
    ]


def test_japanese_keeps_the_lemmas_of_content_words():
    assert content_stems(["猫が走ったと思う。"], "ja") == [("猫", None, "走る", None, None, None)]


def test_without_a_list_short_words_are_stop_words():
    assert content_stems(["Paka na mbwa wa shule."], "sw") == [
        ("paka", None, "mbwa", None, "shule")
    ]


def test_two_hangul_syllables_are_not_a_short_word():
    assert content_stems(["그 학교"], "ko") == [(None, "학교")]


def test_without_spaces_characters_in_most_sentences_are_stop_words():
    found = content_stems(["猫的书", "猫的水", "山的花", "天的云"], "zh")
    assert found[0] == ("猫", None, "书")


def test_frequent_stems_come_commonest_first():
    assert frequent([("a", None, "b", "c"), ("b", "b", "a", None)]) == [("b", 3), ("a", 2)]
