"""A student joins a study without an account, and is known from then on by a token."""

from annotator.models import Annotator, Study
from annotator.tokens import digest, new_token
from annotator.transactions import writing


def join(study: Study) -> tuple[Annotator, str]:
    token = new_token()
    with writing():
        return Annotator.objects.create(study=study, token_digest=digest(token)), token


def annotator_with_token(token: str) -> Annotator | None:
    return Annotator.objects.select_related("study").filter(token_digest=digest(token)).first()
