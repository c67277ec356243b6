from collections.abc import Collection, Mapping
from http import HTTPStatus

from django.utils.translation import gettext as _

from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Reference, Text

NOTE_LENGTH = 1000


def set_reference(
    text: Text, positions: Collection[int], notes: Mapping[int, str], *, version: int | None
) -> Reference:
    """Replace a text's reference. `version` is that of the sentences that were picked from."""
    notes = {at: note.replace("\r\n", "\n").strip() for at, note in notes.items() if note.strip()}
    if not positions:
        raise RefusalError(_("Pick at least one sentence."))
    if any(len(note) > NOTE_LENGTH for note in notes.values()):
        raise RefusalError(_("A note can hold %(most)d characters.") % {"most": NOTE_LENGTH})
    if any(c == "\0" or "\ud800" <= c <= "\udfff" for note in notes.values() for c in note):
        raise RefusalError(_("The request holds a character or a number that cannot be stored."))
    with writing():
        text.refresh_from_db()
        if version not in (None, text.version):
            message = _("The text's sentences have changed. Check your picks, and save again.")
            raise RefusalError(message, HTTPStatus.CONFLICT)
        if not all(0 <= position < text.length for position in [*positions, *notes]):
            raise RefusalError(_("Positions run from 0 to %(last)d.") % {"last": text.length - 1})
        remove_reference(text)  # a new row, so that live pages see the change
        return Reference.objects.create(
            text=text,
            positions=sorted(set(positions)),
            notes={str(at): notes[at] for at in sorted(notes)},
        )


def remove_reference(text: Text) -> None:
    with writing():
        Reference.objects.filter(text=text).delete()
