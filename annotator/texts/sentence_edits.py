"""Correcting how a text is split. Only for texts without ballots, whose positions would shift."""

from dataclasses import replace
from itertools import groupby

from django.utils.translation import gettext as _

from summarizer import CorpusError, Text
from summarizer.language import sentence_gap

Placed = list[tuple[int, str]]  # each sentence with its paragraph's number


def merge(text: Text, position: int) -> Text:
    """Join a sentence with the next one, and so their paragraphs."""
    placed = _placed(text)
    if position + 1 >= len(placed):
        raise CorpusError(_("The last sentence has none after it."))
    (paragraph, first), (following, second) = placed[position : position + 2]
    placed[position : position + 2] = [(paragraph, first + sentence_gap(text.language) + second)]
    return _rebuilt(text, [(paragraph if p == following else p, s) for p, s in placed])


def split(text: Text, position: int, offset: int) -> Text:
    """Cut a sentence before the character at `offset`, or before the word that holds it."""
    placed = _placed(text)
    paragraph, sentence = placed[position]
    if sentence_gap(text.language) and " " in sentence:
        while 0 < offset < len(sentence) and sentence[offset - 1 : offset + 1].isalnum():
            offset -= 1
    parts = [sentence[:offset].strip(), sentence[offset:].strip()]
    placed[position : position + 1] = [(paragraph, part) for part in parts if part]
    return _rebuilt(text, placed)


def make_title(text: Text, position: int) -> Text:
    placed = _placed(text)
    return replace(
        _rebuilt(text, placed[:position] + placed[position + 1 :]), title=placed[position][1]
    )


def drop(text: Text, line: str) -> Text:
    """Leave out every sentence that is exactly this line, such as a byline."""
    return _rebuilt(text, [(p, sentence) for p, sentence in _placed(text) if sentence != line])


def _placed(text: Text) -> Placed:
    return [(n, sentence) for n, paragraph in enumerate(text.paragraphs) for sentence in paragraph]


def _rebuilt(text: Text, placed: Placed) -> Text:
    if not placed:
        name = text.title or text.id
        raise CorpusError(_('The text "%(name)s" would have no sentence left.') % {"name": name})
    kept = {n: [sentence for _, sentence in group] for n, group in groupby(placed, lambda p: p[0])}
    headings = text.headings and [text.headings[number] for number in kept]
    return replace(text, paragraphs=list(kept.values()), headings=headings)
