"""The endpoints of a study's groups, students and credit."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status

from annotator.accounts.access import STAFF, study_for
from annotator.errors import RefusalError
from annotator.models import Group
from annotator.server.address import link
from annotator.students import groups
from annotator.students.credit import credit_sheet
from annotator.students.participation import in_order

router = Router(auth=STAFF, tags=["Groups"])


class GroupIn(Schema):
    name: str


class MoveIn(Schema):
    students: list[int] = Field(max_length=20_000)
    group: int | None = Field(ge=0, lt=2**63)


def _describe(group: Group) -> dict[str, Any]:
    return {
        "id": group.pk,
        "name": group.name,
        "join_code": group.join_code,
        "link": link("vote", group.join_code),
        "students": group.annotators.count(),
    }


@router.get("/{name}/groups")
def list_groups(request: HttpRequest, name: str) -> list[dict[str, Any]]:
    return [_describe(group) for group in study_for(request, name).groups.all()]


@router.post("/{name}/groups")
def create_group(request: HttpRequest, name: str, body: GroupIn) -> dict[str, Any]:
    """Make a group. Whoever joins by its `join_code` is in it."""
    return _describe(groups.create_group(study_for(request, name), body.name))


@router.patch("/{name}/groups/{id:group_id}")
def rename_group(request: HttpRequest, name: str, group_id: int, body: GroupIn) -> dict[str, Any]:
    group = get_object_or_404(study_for(request, name).groups, pk=group_id)
    groups.rename_group(group, body.name)
    return _describe(group)


@router.delete("/{name}/groups/{id:group_id}", response={204: None})
def delete_group(request: HttpRequest, name: str, group_id: int) -> Status[None]:
    """Its students keep their ballots, and are then in no group."""
    groups.delete_group(get_object_or_404(study_for(request, name).groups, pk=group_id))
    return Status(204, None)


@router.get("/{name}/students")
def list_students(request: HttpRequest, name: str) -> list[dict[str, Any]]:
    """List the students, each under the id of the credit sheet."""
    students = in_order(study_for(request, name)).filter(is_student=True)
    return [
        {"id": one.pk, "student": str(one), "name": one.name, "group": one.group_id}
        for one in students
    ]


@router.get("/{name}/credit")
def credit(request: HttpRequest, name: str) -> list[dict[Any, Any]]:
    """Get the credit sheet: an object for each student, with a key for each column."""
    study = study_for(request, name)
    with timezone.override(study.zone):
        header, *rows = credit_sheet(study).rows()
    return [dict(zip(header, row, strict=True)) for row in rows]


@router.post("/{name}/students/move")
def move_students(request: HttpRequest, name: str, body: MoveIn) -> dict[str, int]:
    """Put students, by their `id`, into a group, or with null into none."""
    study = study_for(request, name)
    group = None if body.group is None else get_object_or_404(study.groups, pk=body.group)
    if unknown := set(body.students) - set(study.annotators.values_list("pk", flat=True)):
        raise RefusalError(_("This study has no student %(id)d.") % {"id": min(unknown)})
    return {"moved": len(groups.move(study.annotators.filter(pk__in=body.students), group))}
