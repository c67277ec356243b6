"""Each language's abbreviations, and the words that start its sentences.

The lists are yasbd's, which has them for 39 languages and a common core for the others.
"""

from dataclasses import dataclass
from functools import cache
from importlib import import_module

from summarizer.language.stop_words import STOP_LISTS

RELATIVES = {"nb": "da", "nn": "da", "no": "da", "ca": "es", "gl": "es", "ms": "id", "be": "ru"}
MORE_ABBREVIATIONS = {
    "en": "assn bros dept ft govt ariz colo conn fla ga okla tenn",
    "de": "chr jh vgl hrsg",
    "fi": "esim ks mm ns",
    "fr": "ex env",
    "hr": "npr sv tj tzv",
    "hu": "ifj kb pl ún",
    "vi": "tp tt tx",
}
# Listed as abbreviations, but in lower case they are plain words in some language.
PLAIN_WORDS = frozenset("del det hon med min pen rep sec sen spec wash".split())


@dataclass(frozen=True)
class Lexicon:
    """Words in lower case, and without their last dot."""

    titles: frozenset[str]  # stand before a name: Dr.
    references: frozenset[str]  # stand before a number: Fig., Jan.
    abbreviations: frozenset[str]  # the others, and the titles: Inc.
    starters: frozenset[str]  # start a sentence if they have a capital: The
    sections: frozenset[str]  # Chapter
    dates: frozenset[str]
    exclaimed: frozenset[str]  # names that end in an exclamation mark: Yahoo!
    quotatives: tuple[str, ...]  # tie a quotation to the rest of its sentence: 라고
    finals: frozenset[str]  # end a sentence without any stop: ครับ


@cache
def lexicon(language: str) -> Lexicon:
    from yasbd.rules import base, get_supported_langs  # Japanese seldom needs it

    code, rules = RELATIVES.get(language, language), base.Rules
    if code in get_supported_langs() and code != "auto":
        rules = getattr(import_module(f"yasbd.rules.{code}"), f"{code.title()}Rules")

    def listed(*names: str) -> frozenset[str]:
        words = (word for name in names for word in getattr(rules, name, ()))
        return frozenset(word.lower().rstrip(".") for word in words)

    after_names = {"jr", "sr", "st"} if language == "en" else {"jr"}
    function_words = STOP_LISTS.get(language, frozenset()) - {"may", "will"}  # also names
    return Lexicon(
        titles=listed("TITLE_ABBRVS") - after_names,
        references=listed("REFERENCE_ABBRVS", "DATE_ABBRVS") | {"al"},
        abbreviations=listed(
            "TITLE_ABBRVS", "INLINE_ONLY_ABBRVS", "CORP_ENTITY_ABBRVS", "DOTTED_GEOPOL_ABBRVS"
        ).union(MORE_ABBREVIATIONS.get(language, "").split()),
        starters=listed("COMMON_SENT_STARTERS") | function_words,
        sections=listed("SECTION_MARKERS"),
        dates=listed("DATE_WORDS", "DATE_ABBRVS"),
        exclaimed=listed("NAMES_WITH_EXCLAMATION"),
        quotatives=tuple(listed("POST_QUOTATIVE_PARTICLES", "REPORTING_WORDS")),
        finals=listed("DISCOURSE_FINAL_PARTICLES"),
    )
