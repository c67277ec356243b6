import pytest

from summarizer.language.endings import Ending
from summarizer.language.words import analyze


@pytest.mark.parametrize(
    ("language", "sentence", "words"),
    [
        ("en", "It’s 3.5 km, isn't it?", ["it's", "3.5", "km", "isn't", "it"]),
        ("hi", "हिन्दी भाषा है।", ["हिन्दी", "भाषा", "है"]),
        ("ar", "كَتَبَ الولد.", ["كَتَبَ", "الولد"]),
        ("zh", "我用Python。", ["我", "用", "python"]),
        ("ja", "猫がゆっくり走っていた。", ["猫", "ゆっくり", "走る"]),
        ("ja-JP", "Ｑｗｘｚを買った。", ["qwxz", "買う"]),
        ("ja", "……", []),
    ],
)
def test_words(language, sentence, words):
    assert list(analyze(sentence, language).words) == words


@pytest.mark.parametrize(
    ("language", "sentence", "ending"),
    [
        ("ja", "雨が降る。", Ending.NON_PAST),
        ("ja", "本を読んだ。", Ending.PAST),
        ("ja", "行きました！", Ending.PAST),
        ("ja", "これは本だ。", Ending.COPULA),
        ("ja", "町は静かである。", Ending.COPULA),
        ("ja", "明日は雨だろう。", Ending.CONJECTURE),
        ("ja", "誰も行かない。", Ending.NEGATIVE),
        ("ja", "国は急ぐべきだ。", Ending.DEMAND),
        ("ja", "行き先は東京。", Ending.NOUN),
        ("ja", "どこへ行くのか。", Ending.FINAL_PARTICLE),
        ("ja", "「もう帰る。」", Ending.CLOSING_QUOTE),
        ("ja", "「もう帰る」。", Ending.CLOSING_QUOTE),
        ("ja", "！？", Ending.OTHER),
        ("en", "It rains.", Ending.FULL_STOP),
        ("en", 'He said "no."', Ending.CLOSING_QUOTE),
        ("en", "Well...", Ending.ELLIPSIS),
        ("en", "Best regards", Ending.OTHER),
        ("ar", "لماذا؟", Ending.QUESTION),
        ("hi", "यह घर है।", Ending.FULL_STOP),
    ],
)
def test_endings(language, sentence, ending):
    assert analyze(sentence, language).ending == ending


def test_a_soft_hyphen_does_not_part_a_word():
    assert analyze("An inspec\xadtion.", "en").words == ("an", "inspection")
