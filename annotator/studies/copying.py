"""Copying a study for next term: its texts, references, groups, rounds and settings."""

from collections.abc import Iterable, Iterator
from http import HTTPStatus
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db.models import Model
from django.utils.translation import gettext as _

from annotator.db import sql
from annotator.db.transactions import batches, site_lock, writing
from annotator.errors import RefusalError
from annotator.models import Genre, Reference, Round, Study, SystemScores, Text
from annotator.models.counts import mark_stale
from annotator.models.participants import Procedure, new_completion_code
from annotator.studies.changes import delete_study
from annotator.studies.lookup import clean_name

Row = TypeVar("Row", bound=Model)

ROWS_A_WRITE = 3000  # sentences that one transaction copies
ROWS_A_TEXT = 60  # a text's other rows take as long to copy as this many sentences
SENTENCES = """
    INSERT INTO annotator_sentence (text_id, position, paragraph, content)
    SELECT %s, position, paragraph, content FROM annotator_sentence WHERE text_id = %s
"""


def copy_study(study: Study, name: str, owner: User) -> Study:
    """Make a draft with no people, ballots or dates. Its texts appear all at once, or it goes."""
    name = clean_name(name)
    with writing():
        if Study.objects.filter(name=name).exists():
            raise RefusalError(_("Another study has this name."), HTTPStatus.CONFLICT)
        fresh: dict[str, Any] = {
            "state": Study.State.DRAFT,
            "closes_at": None,
            "accepts_joins": True,
        }
        if Procedure.of(study).completion_code:  # which the original's participants know
            ending = {"completion_code": new_completion_code(), "completion_link": ""}
            fresh["procedure"] = study.procedure | ending
        copy = _clone(study, name=name, owner_id=owner.pk, simulated=False, **fresh)
        copy.save()
    try:
        with site_lock(f"import-{copy.pk}"):  # an import would discard the hidden texts
            texts = _copy_texts(study, copy)
            _copy_rounds(study, copy, texts)
            for batch in batches(list(study.deleted_texts.all()), 300):
                with writing(copy.pk):
                    _insert(_clone(row, study_id=copy.pk) for row in batch)
            with writing(copy.pk):
                Text.with_hidden.filter(study=copy).update(staged=False)
                mark_stale(*copy.genres.values_list("pk", flat=True))
    except BaseException:
        delete_study(copy)
        raise
    return copy


def _clone(row: Row, **changes: Any) -> Row:
    """Return a new row with the same values, but for ids and codes."""
    fields = [field for field in row._meta.concrete_fields if not field.unique]
    return type(row)(**{field.attname: getattr(row, field.attname) for field in fields} | changes)


def _insert(new: Iterable[Row]) -> list[Row]:
    rows = list(new)
    return type(rows[0])._base_manager.bulk_create(rows) if rows else []


def _parts(study: Study) -> Iterator[list[int]]:
    part: list[int] = []
    size = 0
    for pk, length in list(study.all_texts.order_by("number").values_list("pk", "length")):
        if part and size + length > ROWS_A_WRITE:
            yield part
            part, size = [], 0
        part.append(pk)
        size += length + ROWS_A_TEXT
    yield part


def _copy_texts(study: Study, copy: Study) -> dict[int, int]:
    """Return each text's copy, by id. A text is read and written in one transaction, so whole."""
    copies: dict[int, int] = {}
    genres: dict[str, Genre] = {}
    for part in _parts(study):
        with writing(study.pk):
            rows = list(
                study.all_texts.filter(pk__in=part).select_related("genre").order_by("number")
            )
            for row in rows:
                if row.genre.name not in genres:
                    genres[row.genre.name] = copy.genres.create(name=row.genre.name)
            new = _insert(
                _clone(
                    row, study_id=copy.pk, genre_id=genres[row.genre.name].pk, taken=0, staged=True
                )
                for row in rows
            )
            for row, twin in zip(rows, new, strict=True):
                copies[row.pk] = twin.pk
                sql.run(SENTENCES, twin.pk, row.pk)
            for model in (Reference, SystemScores):
                beside = model.objects.filter(text__in=rows).order_by("pk")
                _insert(_clone(one, text_id=copies[one.text_id]) for one in beside)
    return copies


def _copy_rounds(study: Study, copy: Study, texts: dict[int, int]) -> None:
    """Each is left planned, for the teacher to start."""
    with writing():
        old = list(study.groups.all())
        new = _insert(_clone(group, study_id=copy.pk) for group in old)
        groups = {group.pk: twin.pk for group, twin in zip(old, new, strict=True)}
    planned = {"opens_at": None, "closes_at": None, "revealed_at": None, "closed": False}
    for round in study.rounds.exclude(kind=Round.Kind.FIRST).prefetch_related("groups"):
        listed = list(study.all_texts.filter(rounds=round).values_list("pk", flat=True))
        with writing():
            again = _clone(round, study_id=copy.pk, **planned)
            again.save()
            again.texts.add(*(texts[pk] for pk in listed if pk in texts))
            again.groups.add(*(groups[g.pk] for g in round.groups.all() if g.pk in groups))
            copy.rounds.filter(kind=Round.Kind.FIRST).update(closed=study.first_round.closed)
