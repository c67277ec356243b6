from typing import Any

from django.http import HttpRequest
from ninja import Router

from annotator.accounts.access import STAFF, study_for
from annotator.voting.work import describe_text

router = Router(auth=STAFF, tags=["Voting"])


@router.get("/{name}/preview/{id:index}")
def preview(request: HttpRequest, name: str, index: int) -> dict[str, Any]:
    """Answer as `/next` would for a student who has done `index` texts, storing nothing."""
    study = study_for(request, name)
    text = study.texts.order_by("turn", "pk")[index : index + 1].first()
    return {
        "text": text and describe_text(study, text),
        "status": "voting" if text else "finished",
        "instructions": study.instructions,
        "consent": study.consent_text,
        "target": study.texts_per_student,
    }
