"""Keeping a release out of a study that already has its texts.

A release shares no id with the study that it came from, so texts are compared by their outlines.
"""

from collections.abc import Collection, Iterable

from summarizer.formats.entries import Found, Withheld
from summarizer.formats.release.outlines import outline, outline_in
from summarizer.messages import _
from summarizer.text import EXCLUDED, CorpusError, Text


def imported_before(
    released: Iterable[Found | Withheld], stored: Collection[Text]
) -> dict[str, Text]:
    """Return the stored texts that an earlier import of this release made, by id.

    Raises CorpusError if the study has one of the release's texts or ids in any other way.
    """
    released = list(released) if stored else []
    if not released:
        return {}
    shapes = {text.id: hash(outline(text.sentences)) for text in stored}
    by_id, by_shape = {text.id: text for text in stored}, {s: key for key, s in shapes.items()}
    same, rivals = {}, []
    for key, shape, ballots in map(_described, released):
        own = by_id.get(key)
        if own and shapes[key] == shape and all(own.all_ballots.get(a) == p for a, p in ballots):
            same[key] = own
        elif own or shape in by_shape:
            rivals.append((key, key if own else by_shape[shape]))
    # A text may have the outline of another of this release, which is no clash.
    for key, rival in rivals:
        if rival not in same:
            raise CorpusError(
                _(
                    "The release's text \"%(key)s\" would repeat or replace the study's text "
                    '"%(stored)s". Import the release into a new study.'
                )
                % {"key": key, "stored": rival}
            )
    return same


def _described(item: Found | Withheld) -> tuple[str, int, list[tuple[str, object]]]:
    """Return a text's id, a hash of its outline, and its ballots."""
    if isinstance(item, Found):
        text = item.text
        return text.id, hash(outline(text.sentences)), list(text.all_ballots.items())
    record = item.fields
    ballots = [*record["ballots"].items(), *record.get(EXCLUDED, {}).items()]
    return record["id"], hash(outline_in(record)), ballots
