"""Adding texts and ballots to a study: all of them or none, while voting goes on.

Rows are staged in short transactions, hidden from every reader, and then published in one.
Attributes, and what stored texts gain beside ballots, follow; a second import would complete them.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeVar

from django.db import IntegrityError, connection
from django.db.models import F, Max, Model, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

import summarizer
from annotator.db import sql
from annotator.db.transactions import (
    batches,
    delete_gradually,
    site_lock,
    snapshot,
    update_statistics,
    writing,
    writing_rows,
)
from annotator.errors import RefusalError
from annotator.models import (
    FOLDS,
    Annotator,
    Ballot,
    Flag,
    Genre,
    Lease,
    Round,
    Sentence,
    Study,
    Text,
    Vote,
)
from annotator.models.corpus import SENTENCE_COLUMNS, sentence_rows
from annotator.models.counts import change_taken, mark_stale, recount
from annotator.studies.changes import change_settings
from annotator.studies.lookup import clean_name
from annotator.texts.additions import store_additions, store_beside
from annotator.texts.planning import (
    Plan,
    opening_of,
    plan_import,
)
from annotator.texts.round_records import store_ballot_rounds, store_rounds

Row = TypeVar("Row", bound=Model)
Progress = Callable[[int], object]  # told of each number of texts that has been staged

LARGE = 200  # texts or ballots
ATTEMPTS = 3

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Imported:
    texts: int
    ballots: int
    unchanged: int
    kept: list[str]  # ids of the stored texts that differ from the files
    withdrawn: int  # ballots left out
    remarks: list[str] = field(default_factory=list)


@contextmanager
def study_to_fill(name: str, *, draft: bool = False) -> Iterator[Study]:
    """Find the study of this name, or make one that is removed again if it stays empty."""
    state = Study.State.DRAFT if draft else Study.State.OPEN
    with writing():
        study, created = Study.objects.get_or_create({"state": state}, name=clean_name(name))
    try:
        yield study
    finally:
        if created:
            with writing(study.pk):
                Study.objects.filter(pk=study.pk, texts=None).delete()


def import_texts(
    study: Study,
    texts: Sequence[summarizer.Text],
    *,
    same_id: str | None = None,
    settings: dict[str, Any] | None = None,
    progress: Progress = lambda _: None,
) -> Imported:
    """Add texts and ballots, and apply the settings.

    A stored text that differs is kept, unless `same_id` is "replace". If a participant is erased
    or a text is edited meanwhile, the import starts again.
    """
    with site_lock(f"import-{study.pk}"):
        if not study.all_texts.exists():  # its first texts decide what kind of study it is
            study.simulated = any(text.simulated_annotators for text in texts)
            settings = {**(settings or {}), "simulated": study.simulated}
        _discard_staged(study)  # what an import that was killed left behind
        for _attempt in range(ATTEMPTS):
            with snapshot():
                plan = plan_import(study, texts, same_id)
            try:
                _stage(study, plan, progress)
                if _publish(study, plan, settings or {}):
                    store_additions(study, plan.additions, plan.versions)
                    store_ballot_rounds(study, plan.texts)
                    ballots = sum(map(len, plan.all_ballots))
                    counts = (len(plan.texts), ballots, plan.unchanged)
                    if max(counts[:2]) >= LARGE:
                        update_statistics()
                    return Imported(
                        *counts, plan.kept, plan.withdrawn, plan.additions.summary(plan.texts)
                    )
            except IntegrityError as error:  # a row that it refers to has been deleted
                logger.warning("Starting an import again: %s", error)
            finally:
                _discard_staged(study)
    raise RefusalError(_("The study kept changing during the import. Import the files again."))


def _insert(rows: Iterable[Row]) -> list[Row]:
    """Batches are small, as a low-priority worker may lose its core while it holds the lock."""
    inserted: list[Row] = []
    for batch in batches(rows, 20):
        with writing_rows():
            inserted += type(batch[0])._default_manager.bulk_create(batch)
    return inserted


def _insert_values(
    model: type[Model], columns: list[str], rows: Iterable[Sequence[object]]
) -> None:
    for batch in batches(rows, 250):
        with writing_rows():
            sql.insert_many(model, columns, batch)


def _stage(study: Study, plan: Plan, progress: Progress) -> None:
    annotators = _annotators(study, plan)
    for batch in batches(zip(_text_rows(study, plan), plan.texts, strict=True), 100):
        _insert(row for row, _text in batch)
        sentences = (sentence for row, text in batch for sentence in sentence_rows(row, text))
        _insert_values(Sentence, SENTENCE_COLUMNS, sentences)
        _insert_ballots(batch, annotators)
        store_beside(batch)
        progress(len(batch))
    for added in batches(plan.ballots.items(), 100):
        _insert_ballots(added, annotators)


def _annotators(study: Study, plan: Plan) -> dict[str, int]:
    """Return the id of each annotator, adding those whom the study does not know."""
    known = dict(study.annotators.values_list("key", "pk"))
    new = [key for key in plan.annotators if key not in known]
    rows = (Annotator(study=study, key=key, simulated=key in plan.simulated) for key in new)
    return known | {row.key: row.pk for row in _insert(rows)}


def _text_rows(study: Study, plan: Plan) -> Iterator[Text]:
    """Number the texts through the study and through each genre, which fixes their folds."""
    genres = {genre.name: genre for genre in study.genres.all()}
    new = dict.fromkeys(text.genre for text in plan.texts if text.genre not in genres)
    genres |= {genre.name: genre for genre in _insert(Genre(study=study, name=n) for n in new)}
    numbers = count(study.all_texts.aggregate(last=Max("number", default=-1))["last"] + 1)
    last_turns = dict(study.all_texts.values_list("genre").annotate(Max("turn")))
    turns = {name: count(last_turns.get(genre.pk, -1) + 1) for name, genre in genres.items()}
    for text in plan.texts:
        old, genre = plan.replaced.get(text.id), genres[text.genre]
        turn = old.turn if old and old.genre_id == genre.pk else next(turns[text.genre])
        yield Text(
            study=study,
            genre=genre,
            key=text.id,
            title=text.title,
            opening=opening_of(text),
            language=text.language,
            abstract=text.abstract,
            headings=text.headings,
            extra=text.extra,
            length=len(text),
            number=old.number if old else next(numbers),
            turn=turn,
            fold=turn % FOLDS,
            taken=len(text.ballots),
            staged=True,
            retired=bool(old and old.retired),
        )


def _insert_ballots(texts: list[tuple[Text, summarizer.Text]], annotators: dict[str, int]) -> None:
    """Add ballots. Those of a staged text are hidden with it; the others are staged themselves."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    rows, picks = [], {}
    for row, text in texts:
        for key, positions in text.all_ballots.items():
            excluded = key not in text.ballots
            published = Ballot.State.EXCLUDED if excluded else Ballot.State.COUNTED
            state = published if row.staged else Ballot.State.STAGED
            rows.append((row.pk, annotators[key], 0, state.value, excluded, now))
            picks[row.pk, annotators[key]] = positions
    _insert_values(Ballot, "text_id annotator_id version state excluded created".split(), rows)
    stored = Ballot.objects.filter(text__in=[row for row, _text in texts]).order_by("pk")
    votes = [
        (ballot_id, position)
        for ballot_id, text_id, annotator_id in stored.values_list("pk", "text", "annotator")
        for position in picks.get((text_id, annotator_id), ())
    ]
    _insert_values(Vote, ["ballot_id", "position"], votes)


def _publish(study: Study, plan: Plan, settings: dict[str, Any]) -> bool:
    """Make the staged rows visible, unless the plan no longer holds."""
    replaced = [row.pk for row in plan.replaced.values()]
    changed = {row.genre.name for row in [*plan.replaced.values(), *plan.ballots]}
    changed |= {text.genre for text in plan.texts}
    gaining: dict[int, list[int]] = defaultdict(list)
    for row, text in plan.ballots.items():
        gaining[len(text.ballots)].append(row.pk)
    known = study.annotators.filter(is_student=True).values_list("key", "pk")
    students = [pk for key, pk in known if key in plan.annotators]
    with writing(study.pk):
        if plan.is_outdated(study):
            return False
        Text.with_hidden.filter(pk__in=replaced).update(staged=True)
        staged = Text.with_hidden.filter(study=study, staged=True)
        staged.exclude(pk__in=replaced).update(staged=False)
        _hand_over(study, replaced)
        for gain, ids in gaining.items():
            Text.with_hidden.filter(pk__in=ids).update(taken=F("taken") + gain)
        if gaining:
            _staged_ballots(study).filter(excluded=True).update(state=Ballot.State.EXCLUDED)
            _staged_ballots(study).update(state=Ballot.State.COUNTED)
        store_rounds(study, [text for text in plan.texts if text.id not in plan.replaced])
        if plan.texts or gaining:
            recount(study.annotators.filter(Q(excluded=True) | Q(pk__in=students)))
        mark_stale(*study.genres.filter(name__in=changed).values_list("pk", flat=True))
        change_settings(study, **settings)
        return True


def _hand_over(study: Study, replaced: list[int]) -> None:
    """Give each replacement its old text's rounds, its readers and their reports."""
    Lease.objects.filter(text__in=replaced).update(text_version=0)
    for model in (Round.texts.through, Lease, Flag):
        rows: QuerySet[Any] = model._default_manager.all()
        found = rows.filter(text__in=replaced).values_list("text", "text__key", "text__taken")
        for old, key, taken in set(found):
            new = study.all_texts.get(key=key)
            rows.filter(text=old).update(text=new)
            change_taken(new.pk, taken if model is Lease else 0)


def _staged_ballots(study: Study) -> QuerySet[Ballot]:
    return Ballot.objects.filter(text__study=study, state=Ballot.State.STAGED)


def _discard_staged(study: Study) -> None:
    delete_gradually(_staged_ballots(study), study="text__study")
    delete_gradually(Text.with_hidden.filter(study=study, staged=True), study="study")
    delete_gradually(study.annotators.filter(is_student=False, ballots=None), study="study")
    with writing(study.pk):
        study.genres.filter(texts=None).delete()
