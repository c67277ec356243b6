"""Language tags, and finding the language of a text that names none."""

# Three-letter codes and a common slip, for the languages that have rules of their own here.
ALIASES = {"jp": "ja", "jpn": "ja", "eng": "en"}
# What people type in a table's language column.
NAMES = {"japanese": "ja", "日本語": "ja", "english": "en", "英語": "en"}
UNSPACED = frozenset({"ja", "zh", "yue", "wuu"})  # no space stands between sentences


def base_language(tag: str) -> str:
    """Reduce a tag such as "ja-JP" to its language."""
    base = tag.replace("_", "-").partition("-")[0].lower()
    return ALIASES.get(base, base)


def sentence_gap(language: str) -> str:
    """Return what stands between two sentences of a paragraph."""
    return "" if base_language(language) in UNSPACED else " "


def identify_language(prose: str) -> str:
    import py3langid  # its model takes half a second to load, and most corpora name the language

    return str(py3langid.classify(prose[:4000])[0])
