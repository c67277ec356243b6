"""sumy's summarizers on texts that are already split. This is run in sumy's venv.

It reads a list of texts as JSON, and writes each summarizer's scores. Left out are KL, which is too
slow for papers, Edmundson, which needs word lists, and SumBasic, which raises KeyError on bc3.
"""

import json
import re
import sys
from importlib import import_module
from typing import Any

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.utils import get_stop_words

SUMMARIZERS = ("luhn", "lex_rank", "text_rank", "lsa", "reduction")
LANGUAGES = {"en": "english", "ar": "arabic"}


class Words:
    to_words = re.compile(r"[^\W\d_]+").findall


def scores(name: str, sentences: list[str], language: str) -> list[float]:
    kind = getattr(
        import_module(f"sumy.summarizers.{name}"), f"{name.title()}Summarizer".replace("_", "")
    )
    summarizer, found = kind(Stemmer(language)), [0.0] * len(sentences)
    summarizer.stop_words = get_stop_words(language)

    def keep(rated: list[Any]) -> list[Any]:
        for sentence in rated:
            found[sentence.order] = float(sentence.rating)
        return []

    summarizer(ObjectDocumentModel([Paragraph([Sentence(s, Words) for s in sentences])]), keep)
    return found


if __name__ == "__main__":
    texts = json.load(sys.stdin)
    rated = {
        name: [scores(name, text["sentences"], LANGUAGES[text["language"]]) for text in texts]
        for name in SUMMARIZERS
    }
    json.dump(rated, sys.stdout)
