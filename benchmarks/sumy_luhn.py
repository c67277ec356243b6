"""sumy's Luhn as its own command runs it. This is run in sumy's venv, which lacks sumvote.

sumy's English needs NLTK's trained Punkt model, which is a download. An untrained Punkt takes its
place: the same code, with no model to load. Its Japanese needs none.
"""

from collections.abc import Callable
from typing import Any

import nltk
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import DefaultWordTokenizer, Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.luhn import LuhnSummarizer
from sumy.utils import ItemsCount, get_stop_words

nltk.tokenize.PunktTokenizer = lambda language: nltk.PunktSentenceTokenizer()
DefaultWordTokenizer.tokenize = staticmethod(nltk.NLTKWordTokenizer().tokenize)


def steps(code: str) -> tuple[Callable[[str], Any], Callable[[Any], Any]]:
    """Return a function that splits prose, and one that summarizes its result."""
    language = {"ja": "japanese", "en": "english"}[code]
    tokenizer, luhn = Tokenizer(language), LuhnSummarizer(Stemmer(language))
    luhn.stop_words = get_stop_words(language)
    return (
        lambda prose: PlaintextParser(prose, tokenizer).document,
        lambda document: luhn(document, ItemsCount("20%")),
    )
