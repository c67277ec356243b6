"""Whether a dot ends its sentence, or marks an abbreviation, an initial or an ordinal."""

import regex

from summarizer.language.lexicons import PLAIN_WORDS, lexicon

CONTEXT = 60  # characters on each side of a stop that can decide it

# Read backwards from the dot. The letters of "z. B" are one word.
LAST_WORDS = regex.compile(
    r"(?r)(?P<previous>\S*)\s*\W*?(?P<word>(?:\b\p{L}\. (?=\p{L}$))?[\w.'’/-]*+)"
)
NEXT_WORD = regex.compile(r"\w+|$")
# Of an abbreviation in several parts: J. A. Smith, n. Chr., EE. UU.
FIRST_PART, NEXT_PART = regex.compile(r"\p{L}|(\p{Lu})\1"), regex.compile(r"\p{L}{1,3}\.")
DOTTED = regex.compile(r"(?:\p{L}\p{M}*){1,3}(?:\.[- ]?(?:\p{L}\p{M}*){1,2})+")  # U.S, Ph.D, u.a
INITIAL = regex.compile(r"(?![\p{Hangul}\p{Han}])[\p{Lu}\p{Lo}]")
LABEL = regex.compile(r"[\d(\[\p{Ll}]|(?:\p{Lu}\d*|[IVX]+)\b")  # the 3 of Fig. 3
NUMBER = regex.compile(r"\d[\d.]*|[IVX]{2,5}")
ITEM_NUMBER = regex.compile(r"\W*(?:\d{1,3}(?:\.\d{1,3})*|[IVX]{1,4}|[ivx]{1,4}|[A-Za-z])")
DAY_OR_MONTH = regex.compile(r"\d\d?\.(?:\s|\d{4})")
DATE = regex.compile(r"(?:\d\. |\d{4}\.\d\d?\.)\d\d?$")

NEVER_LAST = frozenset("cf e.g i.e v viz vs".split())
# What goes on from "5 p.m.", besides the days and months that yasbd lists.
AFTER_TIME = frozenset("central eastern greenwich local may mountain pacific".split())
# After these a single capital is a label, as in "vitamin C", and no initial.
LABELLED = frozenset(
    """a an annex appendix block building category class column exhibit figure gate grade group
    hepatitis letter level model option part phase plan platform point room row section series size
    table team type unit version vitamin war zone""".split()
)
ORDINAL_DOT = frozenset("bs cs da de et fi hr hu is lv nb nn no pl sk sl sr tr".split())
# German nouns have capitals, so it takes the word before to show that a number is an ordinal.
GERMAN_DETERMINER = regex.compile(
    r"\W*(?:d(?:er|ie|as|e[nms])|[ai]m|ins|zu[mr]|vom|beim|als|und|bis|\d+\."
    r"|(?:[mdsk]?ein|ihr|unser|jed|dies|früh|spät)(?:e[mnrs]?)?)"
)


def dot_ends_sentence(before: str, after: str, language: str) -> bool:
    """Judge a dot by the end of its sentence so far, and by the start of what follows."""
    words = lexicon(language)
    last, following = LAST_WORDS.match(before), NEXT_WORD.search(after)
    assert last
    assert following
    word, previous, next_word = last["word"], last["previous"].lower(), following[0]
    folded = word.lower()
    if folded in NEVER_LAST and word != "V":
        return False
    if ITEM_NUMBER.fullmatch(before) or (folded in words.titles and word.istitle() and word[1:]):
        return False
    if FIRST_PART.fullmatch(word) and NEXT_PART.match(after):
        return False
    if NUMBER.fullmatch(word):
        heading = previous in words.sections and len(before.split()) == 2
        if heading or before.endswith(": 1"):
            return False  # Chapter 1. The Flood, or the first item of a list
        doubtful = _is_ordinal(word, previous, before, after, language)
    elif INITIAL.fullmatch(word):
        doubtful = previous not in LABELLED and not previous.endswith(("°", "="))
    elif language == "en" and folded.endswith(("a.m", "p.m")):
        doubtful = not next_word.istitle() or next_word.lower() in words.dates | AFTER_TIME
    elif DOTTED.fullmatch(word) or (folded in words.abbreviations and word not in PLAIN_WORDS):
        doubtful = True
    else:
        doubtful = folded in words.references and bool(LABEL.match(after))
    capital = next_word == next_word.capitalize()  # true in a script without case, too
    return not doubtful or (capital and next_word.lower() in words.starters)


def _is_ordinal(number: str, previous: str, before: str, after: str, language: str) -> bool:
    if language != "en" and (DAY_OR_MONTH.match(after) or DATE.search(before)):
        return True
    if language == "de":
        noun = after.partition(" ")[0].lower().rstrip(".,")
        dated = noun in lexicon("de").dates or noun.startswith(("jahrh", "jh"))
        return len(number) < 4 and (dated or bool(GERMAN_DETERMINER.fullmatch(previous)))
    return language in ORDINAL_DOT and (len(number) < 3 or not number[0].isdigit())
