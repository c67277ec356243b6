"""Japanese words and sentence endings, from fugashi with the UniDic dictionary."""

import shlex
import sys
import threading
from dataclasses import dataclass
from functools import lru_cache

import fugashi
import unidic_lite

from summarizer.language.endings import Ending

PUNCTUATION = frozenset({"補助記号", "記号", "空白"})
CONTENT = frozenset({"名詞", "動詞", "形容詞", "形状詞", "副詞"})
# Numerals, and words that mostly serve as auxiliaries: する, ある, いる, よう.
LIGHT = frozenset({"数詞", "非自立可能", "助動詞語幹"})

# A line for each word, with its dictionary entry. Parsing these is several times faster than
# reading fugashi's node objects, since most lines have been met before.
OUTPUT = r'-O "" -F "%m\t%H\n" -U "%m\t%H\n" -E ""'

_local = threading.local()  # a tagger is not safe to share between threads


@dataclass(frozen=True, slots=True)
class Morpheme:
    surface: str
    part: str  # of speech
    subpart: str
    form: str
    lemma: str  # case-folded
    is_content: bool
    is_proper_noun: bool


def morphemes(sentence: str) -> list[Morpheme]:
    """Return a sentence's words, without its punctuation."""
    if not hasattr(_local, "tagger"):
        # Named outright, since fugashi would prefer any other UniDic that is installed.
        folder = shlex.quote(unidic_lite.DICDIR)
        _local.tagger = fugashi.GenericTagger(f"-d {folder} -r {folder}/mecabrc {OUTPUT}")
    return list(filter(None, map(_morpheme, _local.tagger.parse(sentence).split("\n"))))


@lru_cache(maxsize=2**15)
def _morpheme(line: str) -> Morpheme | None:
    surface, _, entry = line.rpartition("\t")
    fields = entry.split(",", 8)
    if not line or fields[0] in PUNCTUATION:
        return None
    lemma = fields[7] if len(fields) > 7 else surface  # unknown words have none
    part, subpart, form = map(sys.intern, (fields[0], fields[1], fields[5]))
    return Morpheme(
        surface=sys.intern(surface),
        part=part,
        subpart=subpart,
        form=form,
        lemma=sys.intern(lemma.casefold()),
        is_content=part in CONTENT and subpart not in LIGHT,
        is_proper_noun=subpart == "固有名詞",
    )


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
