"""Japanese words and sentence endings, from fugashi with the UniDic dictionary."""

import shlex
import threading
from typing import NamedTuple

import fugashi
import unidic_lite

from summarizer.language.endings import Ending

PUNCTUATION = frozenset({"補助記号", "記号", "空白"})
CONTENT = frozenset({"名詞", "動詞", "形容詞", "形状詞", "副詞"})
# Numerals, and words that mostly serve as auxiliaries: する, ある, いる, よう.
LIGHT = frozenset({"数詞", "非自立可能", "助動詞語幹"})

_local = threading.local()  # a tagger is not safe to share between threads


class Morpheme(NamedTuple):
    surface: str
    part: str  # of speech
    subpart: str
    conjugation: str
    form: str
    lemma: str

    @property
    def is_content(self) -> bool:
        return self.part in CONTENT and self.subpart not in LIGHT

    @property
    def is_proper_noun(self) -> bool:
        return self.subpart == "固有名詞"


def morphemes(sentence: str) -> list[Morpheme]:
    """Return a sentence's words, without its punctuation."""
    if not hasattr(_local, "tagger"):
        # Named outright, since fugashi would prefer any other UniDic that is installed.
        folder = shlex.quote(unidic_lite.DICDIR)
        _local.tagger = fugashi.GenericTagger(f"-d {folder} -r {folder}/mecabrc")
    found = []
    for node in _local.tagger(sentence):
        # Splitting the raw line is several times faster than fugashi's named fields.
        fields = node.feature_raw.split(",", 8)
        if fields[0] not in PUNCTUATION:
            lemma = fields[7] if len(fields) > 7 else node.surface  # unknown words have none
            found.append(Morpheme(node.surface, fields[0], fields[1], fields[4], fields[5], lemma))
    return found


def ending(words: list[Morpheme]) -> Ending:
    """Classify a sentence by its last word."""
    if not words:
        return Ending.OTHER
    last = words[-1]
    before = words[-2].lemma if len(words) > 1 else ""
    if last.subpart == "終助詞":
        return Ending.FINAL_PARTICLE
    if last.form == "意志推量形" or last.lemma in ("まい", "らしい"):
        return Ending.CONJECTURE
    if last.form == "命令形" or last.lemma == "たい" or "べし" in (before, last.lemma):
        return Ending.DEMAND
    if last.lemma == "た":
        return Ending.PAST
    if last.lemma in ("だ", "です") or (before, last.lemma) == ("だ", "有る"):
        return Ending.COPULA
    if last.lemma in ("ない", "無い", "ず"):
        return Ending.NEGATIVE
    if last.part in ("動詞", "形容詞", "助動詞"):
        return Ending.NON_PAST
    if last.part in ("名詞", "代名詞", "形状詞", "接尾辞"):
        return Ending.NOUN
    return Ending.OTHER
