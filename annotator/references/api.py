from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status
from pydantic import StrictInt

from annotator.accounts.access import STAFF, study_for
from annotator.models import Reference, Text
from annotator.references.storing import remove_reference, set_reference

router = Router(auth=STAFF, tags=["References"])
PATH = "/{name}/texts/{id:text_id}/reference"


class ReferenceIn(Schema):
    positions: list[StrictInt]
    notes: dict[int, str] = {}
    version: int | None = None


def _text(request: HttpRequest, name: str, text_id: int) -> Text:
    return get_object_or_404(study_for(request, name).all_texts, pk=text_id)


def _describe(text: Text, reference: Reference) -> dict[str, Any]:
    return {"positions": reference.positions, "notes": reference.notes, "version": text.version}


@router.get(PATH)
def get_reference(request: HttpRequest, name: str, text_id: int) -> dict[str, Any]:
    """Get the teacher's picks, counting from 0, and notes by position. Both may be empty."""
    text = _text(request, name, text_id)
    return _describe(text, Reference.objects.filter(text=text).first() or Reference())


@router.put(PATH)
def put_reference(
    request: HttpRequest, name: str, text_id: int, body: ReferenceIn
) -> dict[str, Any]:
    """Replace the reference. With `version`, it is refused if the sentences have changed since."""
    text = _text(request, name, text_id)
    return _describe(text, set_reference(text, body.positions, body.notes, version=body.version))


@router.delete(PATH, response={204: None})
def delete_reference(request: HttpRequest, name: str, text_id: int) -> Status[None]:
    remove_reference(_text(request, name, text_id))
    return Status(204, None)
