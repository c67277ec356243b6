"""Carrying a text's reference and outside systems' scores over an edit of its sentences."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import replace
from itertools import accumulate, pairwise

from django.utils.translation import gettext_noop

from summarizer import Text

BESIDE = ("reference", "reference_notes", "system_scores")
PICKS_CHANGED = gettext_noop(
    "The reference has changed with a sentence that it picks or has a note on. Check it: %(names)s"
)
SCORES_REMOVED = gettext_noop(
    "Outside systems' scores were for other sentences, and are removed. Upload them again: "
    "%(names)s"
)


def align(old: list[str], new: list[str]) -> list[range]:
    """Return for each old sentence the positions of the new ones that hold its words.

    An edit either moves the boundaries between sentences, or removes or restores whole ones.
    """
    before, after = (["".join(sentence.split()) for sentence in text] for text in (old, new))
    if "".join(before) == "".join(after):
        ends = list(accumulate(map(len, after)))
        spans = pairwise(accumulate(map(len, before), initial=0))
        return [
            range(bisect_right(ends, start), bisect_left(ends, end) + 1) for start, end in spans
        ]
    places, at = [], 0
    for sentence in old:
        if len(new) > len(old):
            at = next((n for n in range(at, len(new)) if new[n] == sentence), at)
        kept = new[at : at + 1] == [sentence]
        places.append(range(at, at + kept))
        at += kept
    return places


def bare(text: Text) -> Text:
    return replace(text, reference=[], reference_notes={}, system_scores={})


def carry_over(text: Text, edited: Text) -> tuple[Text, list[str]]:
    """Return the edited text with what was stored beside it, and warnings of what has changed."""
    if not (text.reference or text.reference_notes or text.system_scores):
        return bare(edited), []
    old, new = text.sentences, edited.sentences
    places = align(old, new)
    same = [at for at, place in enumerate(places) if [new[n] for n in place] == [old[at]]]
    notes = defaultdict(list)
    for at, note in text.reference_notes.items():
        for position in places[int(at)][:1]:
            notes[str(position)].append(note)
    scored = text.system_scores if len(same) == len(new) else {}
    carried = replace(
        edited,
        reference=sorted({position for at in text.reference for position in places[at]}),
        reference_notes={position: "\n".join(parts) for position, parts in notes.items()},
        system_scores={name: [scores[at] for at in same] for name, scores in scored.items()},
    )
    touched = {*text.reference, *map(int, text.reference_notes)} - set(same)
    warnings = {PICKS_CHANGED: bool(touched), SCORES_REMOVED: scored != text.system_scores}
    return carried, [warning for warning, applies in warnings.items() if applies]


def carry_back(text: Text, before: Text) -> tuple[Text, list[str]]:
    """Return a text as it was before an edit, but with what has been stored beside it since."""
    left, _warnings = carry_over(before, text)
    scores = {n: s for n, s in text.system_scores.items() if s != left.system_scores.get(n)}
    outdated = scores.keys() | (left.system_scores.keys() - text.system_scores.keys())
    earlier = {n: s for n, s in before.system_scores.items() if n not in outdated}
    untouched = (text.reference, text.reference_notes) == (left.reference, left.reference_notes)
    newer = replace(bare(text) if untouched else text, system_scores=scores)
    carried, warnings = carry_over(newer, before)
    restored = before if untouched else carried
    return replace(restored, system_scores=earlier | carried.system_scores), warnings
