import sys

import pytest

from summarizer.language.identify import identify_language

ENGLISH = "The mayor of the town said that the bridge, which was built with stone, is to close."


@pytest.mark.parametrize(
    ("prose", "language"), [(ENGLISH, "en"), ("町の図書館は来月から夜九時まで開く。", "ja")]
)
def test_plain_english_and_japanese_need_no_model(monkeypatch, prose, language):
    monkeypatch.setitem(sys.modules, "py3langid", None)
    assert identify_language(prose) == language


@pytest.mark.parametrize(
    ("prose", "language"),
    [
        ("Gisteren las ik The Lord of the Rings, en het was een van de mooiste boeken ooit.", "nl"),
        ("这家商店的名字叫做「さくら」，每天都有很多顾客来这里买东西。", "zh"),
        (ENGLISH + " 市長は、石造の橋を閉鎖すると発表した。" * 4, "ja"),
    ],
)
def test_a_quotation_does_not_decide_the_language(prose, language):
    assert identify_language(prose) == language
