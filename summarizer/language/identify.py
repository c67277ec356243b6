"""Language tags, and finding the language of a text that names none."""

import re

# Three-letter codes and a common slip, for the languages that have rules of their own here.
ALIASES = {"jp": "ja", "jpn": "ja", "eng": "en"}
# What people type in a table's language column.
NAMES = {"japanese": "ja", "日本語": "ja", "english": "en", "英語": "en"}
UNSPACED = frozenset({"ja", "zh", "yue", "wuu"})  # no space stands between sentences

KANA = re.compile("[ぁ-ヿ]")
ENGLISH = frozenset("the of and to that with for from this which have has were are".split())


def base_language(tag: str) -> str:
    """Reduce a tag such as "ja-JP" to its language."""
    base = tag.replace("_", "-").partition("-")[0].lower()
    return ALIASES.get(base, base)


def sentence_gap(language: str) -> str:
    """Return what stands between two sentences of a paragraph."""
    return "" if base_language(language) in UNSPACED else " "


def identify_language(prose: str) -> str:
    """The model takes half a second to load, so plain Japanese and English are told without it."""
    sample = prose[:4000]
    if len(KANA.findall(sample)) > 0.25 * len(sample):
        return "ja"
    words = sample.lower().split()
    common = [word for word in words if word in ENGLISH]
    is_ascii = len(sample.encode("ascii", "ignore")) > 0.97 * len(sample)
    if is_ascii and len(set(common)) >= 4 and len(common) > 0.12 * len(words):
        return "en"
    import py3langid

    return str(py3langid.classify(sample)[0])
