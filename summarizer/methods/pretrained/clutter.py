"""Clutter: lines that stand in a text but are not its prose, told by their form in any language.

These are headings, bylines, greetings, signatures, addresses and quoted replies.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from summarizer.language.lines import columns, ends_sentence
from summarizer.text import Text

LINE = 60  # columns: an unfinished line shorter than this is a label, not a sentence
HEADLINE = 120  # the same for a line that opens its paragraph
SCRAP = 16  # a name, or "Thanks."
CONTACT = 130  # the longest line of names and addresses

STOPS = (".", "。", "?", "!", "।")  # a short cut for the commonest endings
QUOTE_MARKS = (">", "＞", "&gt;")
DIVIDER = re.compile(r"-{2,} ?\w[\w ]{4,30} ?-{2,}$")  # -----Original Message-----
SIGNATURE = re.compile(r"-- ?$")  # RFC 3676
ADDRESS = re.compile(r"\S@\S+\.\w|://|www\.|\d{3}[-. ]\d{3,4}[-. ]\d{3}")
BYLINE = re.compile(r"(?:[Bb]y|BY|Von|Av|Af|Par|Por|Door) (?:[A-ZÀ-Þ]\S* ?|and |& ){2,}$")
WORD = re.compile(r"[^\W\d_]{3,}")


def find_clutter(text: Text) -> list[bool]:
    """Mark each sentence that is clutter."""
    sentences = text.sentences
    finished = [s.endswith(STOPS) or ends_sentence(s) for s in sentences]
    widths = [columns(s) if len(s) < CONTACT else len(s) for s in sentences]
    # Thai, a transcript or a poem has no stops, so there a missing one says nothing.
    in_finished = sum(width for width, done in zip(widths, finished, strict=True) if done)
    punctuated = 3 * in_finished > sum(widths)
    scrap = min(SCRAP, sum(widths) / (3 * len(widths) or 1))
    marks = _quoted_or_signed(text)
    opens = [n == 0 for paragraph in text.paragraphs for n in range(len(paragraph))]
    for position, (sentence, width) in enumerate(zip(sentences, widths, strict=True)):
        if marks[position] or width >= CONTACT:
            continue
        if punctuated and not finished[position]:
            limit = HEADLINE if opens[position] and not _runs_on(sentences, position) else LINE
            marks[position] = width < limit and not (width >= LINE and sentence[-1] in ":：،,、")
        elif position and marks[position - 1] and not opens[position] and width < LINE:
            marks[position] = _is_names(sentence)  # "Example Corp." in a signature
        marks[position] = marks[position] or width < scrap or _is_credit(sentence)
    return marks


def _runs_on(sentences: Sequence[str], position: int) -> bool:
    return position + 1 < len(sentences) and sentences[position + 1][:1].islower()


def _is_names(sentence: str) -> bool:
    words = WORD.findall(sentence)
    return 3 * sum(word[0].isupper() for word in words) > 2 * len(words)


def _is_credit(sentence: str) -> bool:
    """Whether a line holds names and addresses, and hardly anything else."""
    if BYLINE.match(sentence):
        return True
    if not ADDRESS.search(sentence):
        return False
    plain = " ".join(part for part in sentence.split() if not ADDRESS.search(part))
    return sum(columns(word) for word in WORD.findall(plain) if not word[0].isupper()) < SCRAP


def _quoted_or_signed(text: Text) -> list[bool]:
    """Mark what an e-mail quotes, and what follows the line that opens a signature."""
    marks: list[bool] = []
    by_line, earlier_mail = _is_quoted_by_line(text.sentences), False
    for paragraph in filter(None, text.paragraphs):
        own = [sentence.startswith(QUOTE_MARKS) for sentence in paragraph]
        # Below a divider that opens a paragraph, all the rest of the text is the earlier mail.
        earlier_mail = earlier_mail or bool(marks and DIVIDER.match(paragraph[0]) and not any(own))
        for position, sentence in enumerate(paragraph):
            if sentence[:2] == "--" and SIGNATURE.match(sentence):
                own[position:] = [True] * (len(own) - position)
            elif position and own[position] and paragraph[position - 1].endswith((":", "：")):
                own[position - 1] = True  # On Monday, … wrote:
        marks += [True] * len(own) if earlier_mail or (by_line and own[0]) else own
    return marks


def _is_quoted_by_line(sentences: Sequence[str]) -> bool:
    """Whether quote marks stand before lines, so that a line's second sentence has none."""
    after_stops = [
        following.startswith(QUOTE_MARKS) and len(following) > 4
        for sentence, following in pairwise(sentences)
        if sentence.startswith(QUOTE_MARKS) and ends_sentence(sentence)
    ]
    return 2 * sum(after_stops) < len(after_stops)
