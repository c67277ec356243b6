"""Making, renaming and deleting groups, and moving people between them."""

import unicodedata
from collections.abc import Iterable
from http import HTTPStatus

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from annotator.db.transactions import batches, study_of, writing
from annotator.errors import RefusalError
from annotator.models import Annotator, Group, Lease, Study
from annotator.models.counts import lapse

MAX_GROUPS, NAME_LENGTH = 200, 100


def sized_groups(study: Study) -> QuerySet[Group]:
    return study.groups.annotate(size=Count("annotators")).order_by("pk")


def group_key(name: str) -> str:
    """Reduce a name to what is the same however it is typed: "Monday" and "monday" are one."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _clean(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 0 < len(name) <= NAME_LENGTH or any(
        unicodedata.category(c) in ("Cc", "Cs") for c in name
    ):
        raise RefusalError(_("A group's name needs 1 to 100 characters."))
    return name


def groups_named(study: Study, names: Iterable[str]) -> dict[str, Group]:
    """Return the group of each name, making those that the study lacks."""
    cleaned = {name: _clean(name) for name in names}
    with writing(study.pk):
        known = {group_key(group.name): group for group in study.groups.all()}
        new = {group_key(name) for name in cleaned} - known.keys()
        if new and len(known) + len(new) > MAX_GROUPS:
            raise RefusalError(_("A study can have %(most)d groups.") % {"most": MAX_GROUPS})
        for name in cleaned.values():
            if group_key(name) not in known:
                known[group_key(name)] = study.groups.create(name=name)
    return {name: known[group_key(name)] for name in cleaned}


def _require_free(others: QuerySet[Group], name: str) -> None:
    if any(group_key(group.name) == group_key(name) for group in others):
        raise RefusalError(_("Another group has this name."), HTTPStatus.CONFLICT)


def create_group(study: Study, name: str) -> Group:
    with writing(study.pk):
        _require_free(study.groups.all(), name)
        return groups_named(study, [name])[name]


def rename_group(group: Group, name: str) -> None:
    with writing(group.study_id):
        _require_free(group.study.groups.exclude(pk=group.pk), name)
        group.name = _clean(name)
        Group.objects.filter(pk=group.pk).update(name=group.name)


def delete_group(group: Group) -> None:
    """Its people stay, with their ballots, in no group."""
    with writing(group.study_id):
        group.study.replaced_codes.create(code=group.join_code)
        lapse(Lease.objects.filter(annotator__group=group))
        group.delete()


def move(people: QuerySet[Annotator], group: Group | None) -> dict[int, int | None]:
    """Put people into a group, or none, and return the former groups of those who moved."""
    former: dict[int, int | None] = dict(people.exclude(group=group).values_list("pk", "group"))
    for ids in batches(former, 300):
        with writing(study_of(Annotator.objects.filter(pk__in=ids))):
            Annotator.objects.filter(pk__in=ids).update(group=group)
            lapse(Lease.objects.filter(annotator__in=ids))
    return former
