"""EndCue: the kind of element that ends a sentence."""

from enum import IntEnum

import regex

from summarizer.messages import _, gettext_noop


class Ending(IntEnum):
    """The codes of the EndCue feature. Punctuation comes first, as every language uses it."""

    FULL_STOP = 0
    QUESTION = 1
    EXCLAMATION = 2
    CLOSING_QUOTE = 3
    CLOSING_BRACKET = 4
    COLON = 5
    ELLIPSIS = 6
    OTHER = 7
    # From the last word of a Japanese sentence:
    NON_PAST = 8
    PAST = 9
    COPULA = 10
    CONJECTURE = 11
    NEGATIVE = 12
    DEMAND = 13
    NOUN = 14
    FINAL_PARTICLE = 15

    @property
    def label(self) -> str:
        return _(LABELS[self])


LABELS = {
    Ending.FULL_STOP: gettext_noop("full stop"),
    Ending.QUESTION: gettext_noop("question"),
    Ending.EXCLAMATION: gettext_noop("exclamation"),
    Ending.CLOSING_QUOTE: gettext_noop("closing quote"),
    Ending.CLOSING_BRACKET: gettext_noop("closing bracket"),
    Ending.COLON: gettext_noop("colon"),
    Ending.ELLIPSIS: gettext_noop("ellipsis"),
    Ending.OTHER: gettext_noop("other"),
    Ending.NON_PAST: gettext_noop("non past"),
    Ending.PAST: gettext_noop("past"),
    Ending.COPULA: gettext_noop("copula"),
    Ending.CONJECTURE: gettext_noop("conjecture"),
    Ending.NEGATIVE: gettext_noop("negative"),
    Ending.DEMAND: gettext_noop("demand"),
    Ending.NOUN: gettext_noop("noun"),
    Ending.FINAL_PARTICLE: gettext_noop("final particle"),
}


# In order of precedence. A closing quote may have a full stop after it.
MARKS = {
    Ending.CLOSING_QUOTE: r"[\p{Quotation_Mark}][.。．]?",
    Ending.CLOSING_BRACKET: r"\p{Pe}",
    Ending.ELLIPSIS: r"(?:[…‥]|\.\.)[.。．]?",
    Ending.QUESTION: r"[?？؟\u037e՞፧⁇⁈⁉]",
    Ending.EXCLAMATION: r"[!！‼՜]",
    Ending.COLON: r"[:：;；؛]",
    Ending.FULL_STOP: r"\p{Sentence_Terminal}",
}
PATTERNS = {ending: regex.compile(f"{mark}$") for ending, mark in MARKS.items()}


def closing_punctuation(sentence: str) -> Ending:
    tail = sentence.rstrip()[-4:]
    return next((e for e, pattern in PATTERNS.items() if pattern.search(tail)), Ending.OTHER)
