"""Renaming, moving and deleting texts, so that importing their files again does not undo it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from django.db.models import Exists, F, Max, OuterRef, QuerySet
from django.utils.translation import gettext as _

import summarizer
from annotator.db.transactions import delete_gradually, flush_log, writing
from annotator.models import FOLDS, Ballot, DeletedText, Genre, Ranking, Study, Text
from annotator.models.corpus import load_paragraphs
from annotator.models.counts import mark_stale
from annotator.texts.editing import text_batches
from summarizer import fold_genre, one_line
from summarizer.language import fingerprint


class Place(NamedTuple):
    genre: str
    turn: int | None = None  # without one, after the genre's other texts


def rename(study: Study, titles: Mapping[int, str]) -> dict[int, str]:
    """Give texts these titles, and return the former ones of those that changed."""
    former = {}
    for batch in text_batches(study.all_texts, titles):
        with writing(study.pk):
            rows = [row for row in batch if row.title != titles[row.pk]]
            _remember_wording(rows)
            for row in rows:
                former[row.pk] = row.title
                batch.filter(pk=row.pk).update(title=titles[row.pk])
            mark_stale(*{row.genre_id for row in rows})  # a title is among a model's features
    return former


def move(study: Study, places: Mapping[int, Place]) -> dict[int, Place]:
    """Put texts into other genres, and return the former places of those that moved."""
    former: dict[int, Place] = {}
    for batch in text_batches(study.all_texts, places):
        with writing(study.pk):
            former |= _move(study, list(batch.select_related("genre")), places)
    return former


def _move(study: Study, rows: list[Text], places: Mapping[int, Place]) -> dict[int, Place]:
    genres = {fold_genre(genre.name): genre for genre in study.genres.all()}
    former, last_turns, changed = {}, {}, set()
    for row in sorted(rows, key=lambda row: row.number):
        name, turn = places[row.pk]
        if fold_genre(name) not in genres:
            genres[fold_genre(name)] = study.genres.create(name=name)
        if (genre := genres[fold_genre(name)]) == row.genre:
            continue
        if turn is None:
            if genre not in last_turns:
                members = Text.with_hidden.filter(genre=genre)
                last_turns[genre] = members.aggregate(last=Max("turn", default=-1))["last"]
            turn = last_turns[genre] = last_turns[genre] + 1
        former[row.pk] = Place(row.genre.name, row.turn)
        changed |= {row.genre_id, genre.pk}
        Text.with_hidden.filter(pk=row.pk).update(genre=genre, turn=turn, fold=turn % FOLDS)
    _remember_wording([row for row in rows if row.pk in former])
    Ranking.objects.filter(text__in=former).delete()  # they record the former genre's revision
    _refresh_genres(study, changed)
    return former


def deletable(study: Study, texts: QuerySet[Text]) -> QuerySet[Text]:
    """Where consent is asked, keep the texts on which no student has voted.

    Deleting another would show, by whose credit falls, who cast the ballots that were not counted.
    """
    cast = Ballot.objects.filter(text=OuterRef("pk"), annotator__is_student=True)
    return texts.exclude(Exists(cast)) if study.asks_consent else texts


def delete(study: Study, ids: Iterable[int]) -> int:
    """Delete texts with their ballots, and return their number."""
    deleted = 0
    for batch in text_batches(deletable(study, study.all_texts), ids):
        with writing(study.pk):
            rows = list(batch)
            wordings = _wordings(rows)
            DeletedText.objects.bulk_create(
                DeletedText(
                    study=study, wording=wordings[row.pk], imported_wording=row.imported_wording
                )
                for row in rows
            )
            Text.with_hidden.filter(pk__in=wordings).delete()
            _refresh_genres(study, {row.genre_id for row in rows})
        deleted += len(rows)
    with writing(study.pk):  # it would keep phones waiting, and give everyone a 0 for credit
        study.rounds.exclude(kind="first").filter(texts=None, ballots=None).delete()
    delete_gradually(study.annotators.filter(is_student=False, ballots=None), study="study")
    flush_log()
    return deleted


def without_deleted(
    study: Study, texts: Sequence[summarizer.Text], note: Callable[[str], object]
) -> list[summarizer.Text]:
    """Leave out of an import the texts that were deleted from the study, and say so."""
    deleted = set(chain(*study.deleted_texts.values_list("wording", "imported_wording")))
    if not deleted:
        return list(texts)
    stored = set(study.all_texts.values_list("key", flat=True))
    new = (text for text in texts if text.id not in stored)
    if gone := {t.id: t.title or t.id for t in new if fingerprint(*t.sentences) in deleted}:
        names = one_line(", ".join([*gone.values()][:10])) + ", …" * (len(gone) > 10)
        message = _(
            "Texts left out, as they were deleted from this study: %(count)d (%(names)s). "
            "The Texts page can let imports add them again."
        )
        note(message % {"count": len(gone), "names": names})
    return [text for text in texts if text.id not in gone]


def _wordings(rows: list[Text]) -> dict[int, str]:
    paragraphs = load_paragraphs([row.pk for row in rows])
    return {row.pk: fingerprint(*chain(*paragraphs[row.pk])) for row in rows}


def _remember_wording(rows: list[Text]) -> None:
    """An import that finds this wording in a file takes the file to be in already."""
    for pk, wording in _wordings([row for row in rows if not row.imported_wording]).items():
        Text.with_hidden.filter(pk=pk).update(imported_wording=wording)


def _refresh_genres(study: Study, ids: set[int]) -> None:
    """Have these genres retrained, and remove those that are left without a text."""
    mark_stale(*ids)
    for genre in Genre.objects.filter(pk__in=ids, texts=None):
        removed = F("removed_revisions") + genre.revision
        Study.objects.filter(pk=study.pk).update(removed_revisions=removed)
        genre.delete()
