import pytest

from summarizer import Text
from summarizer.methods.kupiec.cues import Cue, Cues


@pytest.mark.parametrize(
    ("language", "sentence", "cue"),
    [
        ("en", "We proposed a bridge.", Cue.ANNOUNCEMENT),
        ("en", "The result shows a gain.", Cue.FINDING),
        ("en", "This paper is short.", Cue.SELF_REFERENCE),
        ("en", "In this paper, we present a bridge.", Cue.SEVERAL),
        ("en", "This paperback is short.", Cue.NONE),
        ("ja", "新しい手法を提案しました。", Cue.ANNOUNCEMENT),
        ("ja", "速いことがわかりました。", Cue.FINDING),
        ("ja-JP", "本稿では橋について述べる。", Cue.SEVERAL),
        ("ja", "日本研究は盛んだ。", Cue.NONE),
        ("sw", "We propose.", Cue.NONE),
    ],
)
def test_phrases_are_found_in_any_inflection(language, sentence, cue):
    text = Text(language=language, paragraphs=[[sentence]])
    assert Cues().values(text) == [cue]
    assert Cues(builtin=False).values(text) == [Cue.NONE]


@pytest.mark.parametrize(
    ("language", "heading"), [("en", "5. Conclusions"), ("ja", "まとめ"), ("ja", "6 おわりに")]
)
def test_the_sentence_after_a_summing_up_heading_is_cued(language, heading):
    marked = Text(language=language, paragraphs=[["A."], ["B.", "C."]], headings=["X", heading])
    assert Cues().values(marked) == [Cue.NONE, Cue.FINDING, Cue.NONE]
    plain = Text(language=language, paragraphs=[[heading], ["B.", "C."]])
    assert Cues().values(plain) == [Cue.NONE, Cue.FINDING, Cue.NONE]


def test_given_phrases_work_in_any_language():
    text = Text(language="sw", paragraphs=[["Kwa ufupi, paka hulala.", "Mbwa hula."]])
    assert Cues(given=("kwa ufupi",)).values(text) == [Cue.GIVEN, Cue.NONE]
