import pytest
from babel import Locale
from babel.localedata import locale_identifiers

from summarizer.language import text_direction


@pytest.mark.parametrize(
    ("tags", "direction"),
    [
        (["ar", "AR-eg", "ara", "he", "iw", "fa_IR", "az-Arab", "ku-Arab-IQ"], "rtl"),
        (["en", "jp", "zh-Hant", "ar-Latn", "sd-Deva", "de-1996", "ku-Latn"], "ltr"),
        (["", "und", "ku", "arabic", "x-own"], "auto"),
    ],
)
def test_a_tag_gives_its_direction_and_its_script_comes_first(tags, direction):
    assert [text_direction(tag) for tag in tags] == [direction] * len(tags)


def test_no_language_goes_against_the_unicode_locale_data():
    for tag in locale_identifiers():
        if len(tag) == 2:
            assert text_direction(tag) in (Locale(tag).text_direction, "auto"), tag
