"""The endpoints that run a study's lessons and homework."""

from http import HTTPStatus
from typing import Annotated, Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Router
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, StrictBool, StrictInt

from annotator.accounts.access import STAFF, study_for
from annotator.db.transactions import snapshot, writing
from annotator.errors import RefusalError
from annotator.models import Group, Round, Study, Text
from annotator.rounds import changes

router = Router(auth=STAFF, tags=["Rounds"])

Id = Annotated[StrictInt, Field(ge=0, lt=2**63)]
Name = Annotated[str, Field(max_length=100, pattern=r"^[^\x00]*$")]
Time = Annotated[AwareDatetime, Field(ge="2000-01-01T00:00Z", lt="9000-01-01T00:00Z")]


class RoundChange(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a mistyped `groups` would mean everyone

    texts: Annotated[list[Id], Field(max_length=changes.MOST_TEXTS)] = []
    groups: Annotated[list[Name], Field(max_length=1000)] = []
    name: Name = ""
    count: Annotated[StrictInt, Field(ge=1, le=changes.MOST_TEXTS)] | None = None
    opens_at: Time | None = None
    closes_at: Time | None = None


class RoundIn(RoundChange):
    lesson: StrictBool = False


@router.get("/{name}/rounds", url_name="rounds")
def list_rounds(request: HttpRequest, name: str) -> list[dict[str, Any]]:
    """The first round has null for `texts`: it offers those that are in no other round."""
    rounds = study_for(request, name).rounds.prefetch_related("texts", "groups")
    with snapshot():
        return [describe(round) for round in rounds]


@router.post("/{name}/rounds", url_name="rounds")
def create_round(request: HttpRequest, name: str, body: RoundIn) -> dict[str, Any]:
    """Start homework, or with `lesson` a lesson on one text, for the named groups or everyone.

    It opens at once unless `opens_at` gives a time, or is null to leave it for `/start`.
    """
    study = study_for(request, name)
    with writing():
        texts, groups = _texts(study, body.texts), _groups(study, body.groups)
        values = body.model_dump(exclude={"texts", "groups", "lesson"}, exclude_unset=True)
        if body.lesson and len(texts) == 1 and not values:
            return describe(changes.start_lesson(study, texts[0], groups))
        kind = Round.Kind.LESSON if body.lesson else Round.Kind.HOMEWORK
        round = Round(study=study, kind=kind, **{"opens_at": timezone.now()} | values)
        changes.save(round, texts, groups)
        if "opens_at" not in values:
            changes.start(round)
        return describe(round)


@router.patch("/{name}/rounds/{id:round_id}", url_name="round")
def change_round(
    request: HttpRequest, name: str, round_id: int, body: RoundChange
) -> dict[str, Any]:
    """Change the given fields of a lesson or homework that has not been revealed."""
    with writing():
        round, given = _round(request, name, round_id), body.model_dump(exclude_unset=True)
        if round.is_first:
            raise RefusalError("The study's settings are the first round's.", HTTPStatus.CONFLICT)
        study, texts, groups = round.study, changes.listed(round), list(round.groups.all())
        if "texts" in given:
            texts = _texts(study, given.pop("texts"))
        if "groups" in given:
            groups = _groups(study, given.pop("groups"))
        elif not (groups or round.for_everyone):
            raise RefusalError("Its groups have been deleted. Give `groups`, or [] for everyone.")
        for field, value in given.items():
            setattr(round, field, value)
        return describe(changes.save(round, texts, groups))


@router.delete("/{name}/rounds/{id:round_id}", url_name="round")
def delete_round(request: HttpRequest, name: str, round_id: int) -> dict[str, Any]:
    """Delete a round that has no ballots and has not been revealed."""
    changes.delete(_round(request, name, round_id))
    return {}


@router.post("/{name}/rounds/{id:round_id}/start")
def start_round(request: HttpRequest, name: str, round_id: int) -> dict[str, Any]:
    """Open a planned or closed round now. A closing time that has passed is removed."""
    changes.start(_round(request, name, round_id))
    return describe(_round(request, name, round_id))


@router.post("/{name}/rounds/{id:round_id}/close")
def close_round(request: HttpRequest, name: str, round_id: int) -> dict[str, Any]:
    """End its voting, and show nothing."""
    changes.close(round := _round(request, name, round_id))
    return describe(round)


@router.post("/{name}/rounds/{id:round_id}/reveal")
def reveal_round(request: HttpRequest, name: str, round_id: int) -> dict[str, Any]:
    """End its voting, and show its students their class's votes and the references."""
    changes.reveal(round := _round(request, name, round_id))
    return describe(round)


def describe(round: Round) -> dict[str, Any]:
    return {
        "id": round.pk,
        "name": str(round),
        "lesson": round.is_lesson,
        "status": round.status.value,
        "texts": None if round.is_first else sorted(text.pk for text in round.texts.all()),
        "groups": None if round.for_everyone else [group.name for group in round.groups.all()],
        "count": round.target,
        "opens_at": round.opens_at,
        "closes_at": round.deadline,
        "revealed_at": round.revealed_at,
    }


def _round(request: HttpRequest, name: str, round_id: int) -> Round:
    return get_object_or_404(study_for(request, name).rounds, pk=round_id)


def _texts(study: Study, ids: list[int]) -> list[Text]:
    found = study.texts.in_bulk(ids)
    if missing := [pk for pk in ids if pk not in found]:
        raise RefusalError(f"The study has no text {missing[0]} in use.")
    return list(found.values())


def _groups(study: Study, names: list[str]) -> list[Group]:
    found = {group.name: group for group in study.groups.filter(name__in=names)}
    if missing := [name for name in names if name not in found]:
        raise RefusalError(f'The study has no group "{missing[0]}".')
    return list(found.values())
