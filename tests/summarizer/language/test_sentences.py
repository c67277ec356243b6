import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.language.sentences import split_text
from tests.samples import make_text


@pytest.mark.parametrize(
    ("language", "prose", "paragraphs"),
    [
        (
            "en",
            "Dr. Li paid $3.50. Why?\n\nNo one knows.",
            [["Dr. Li paid $3.50.", "Why?"], ["No one knows."]],
        ),
        ("en", "One. Two.\r\nThree.", [["One.", "Two."], ["Three."]]),
        ("ja", "「行く。帰る。」と言った。次だ。", [["「行く。帰る。」と言った。", "次だ。"]]),
        ("ja", "■見出し\n本文だ。\n \n　次の段落。", [["■見出し", "本文だ。"], ["次の段落。"]]),
        ("he", "שלום. מה 😀 שלומך? טוב", [["שלום.", "מה 😀 שלומך?", "טוב"]]),
        ("en", " \n ", []),
    ],
)
def test_splitting(language, prose, paragraphs):
    assert split_text(prose, language) == paragraphs


@pytest.mark.parametrize("width", [40, 72, 100])
def test_hard_wrapped_english_is_split_like_unwrapped(width):
    paragraphs = make_text(16).paragraphs
    prose = "\n\n".join(textwrap.fill(" ".join(paragraph), width) for paragraph in paragraphs)
    assert split_text(prose, "en") == paragraphs


def test_hard_wrapped_japanese_is_joined_without_spaces():
    sentences = ["町の図書館は来月から夜九時まで開くことになった。", "利用者の声に応えた。"] * 3
    assert split_text(textwrap.fill("".join(sentences), 20), "ja") == [sentences]


def test_a_sentence_on_each_line_is_not_taken_for_wrapping():
    sentences = make_text(16).sentences
    assert split_text("\n".join(sentences), "en") == [[sentence] for sentence in sentences]


def test_a_line_longer_than_the_window_keeps_its_sentences():
    sentences = make_text(500).sentences
    assert split_text(" ".join(sentences), "en") == [sentences]


@given(st.text('aB 。．.!?「」"()\n\t…😀あ3।؟', max_size=200), st.sampled_from(["en", "ja", "he"]))
def test_splitting_keeps_every_character_but_white_space(prose, language):
    sentences = [sentence for paragraph in split_text(prose, language) for sentence in paragraph]
    assert "".join("".join(sentences).split()) == "".join(prose.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
