"""The direction in which a language is written."""

from functools import lru_cache

from summarizer.language.identify import base_language

RIGHT_TO_LEFT_SCRIPTS = frozenset("adlm arab aran hebr mand nkoo rohg samr syrc thaa".split())
# By their usual script, with three-letter and former codes, and the varieties of Arabic.
RIGHT_TO_LEFT = frozenset(
    """
    ar ara arb acm aeb ajp apc apd arq ars ary arz he heb iw hbo yi yid ji ydd arc syr
    fa fas per pes prs ps pus pbt ur urd sd snd ug uig ks kas dv div
    azb bal bgn bqi brh ckb glk lrc mzn nqo pnb rhg sdh skr trw
    """.split()
)
UNDECIDED = frozenset({"ku", "kur", "mis", "mul", "und", "zxx"})  # Kurdish is written both ways


@lru_cache(maxsize=256)
def text_direction(language: str) -> str:
    """Return HTML's `dir` for a language tag: "rtl", "ltr", or "auto" where the tag does not say.

    "auto" goes by a paragraph's first letter, which is wrong where Arabic opens with a Latin word.
    """
    base, second = base_language(language), language.replace("_", "-").split("-")[1:2]
    if second and len(script := second[0].lower()) == 4 and script.isalpha():
        return "rtl" if script in RIGHT_TO_LEFT_SCRIPTS else "ltr"
    if base in UNDECIDED or len(base) not in (2, 3):
        return "auto"
    return "rtl" if base in RIGHT_TO_LEFT else "ltr"
