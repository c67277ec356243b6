"""Creating, starting, closing and revealing rounds."""

from collections.abc import Collection
from datetime import datetime
from http import HTTPStatus

from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.db import sql
from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Group, Round, Study, Text, Viewer
from annotator.models.counts import lapse

MOST_TEXTS = 500  # a form may hold only 1,000 fields


def start_lesson(study: Study, text: Text, groups: Collection[Group] = ()) -> Round:
    """Put a text before all other work, for these groups or else for everyone.

    A lesson that they already have on it goes on, unless it has been revealed.
    """
    with writing(study.pk):
        earlier = study.rounds.filter(kind=Round.Kind.LESSON, texts=text, revealed_at=None)
        wanted = {group.pk for group in groups} or None
        lesson = next((round for round in earlier if _group_ids(round) == wanted), None)
        lesson = lesson or save(Round(study=study, kind=Round.Kind.LESSON), [text], groups)
        start(lesson)
        return lesson


def save(round: Round, texts: Collection[Text], groups: Collection[Group] = ()) -> Round:
    """Store a new or changed lesson or homework, for these groups or else for everyone.

    In a draft, the first of them closes the first round: a teacher who plans rounds would not
    want the other texts dealt out on opening.
    """
    if round.is_lesson and len(texts) != 1:
        raise RefusalError(_("A lesson has one text."))
    if not 1 <= len(texts) <= MOST_TEXTS:
        raise RefusalError(_("A round needs 1 to %(most)d texts.") % {"most": MOST_TEXTS})
    if round.count and round.count > len(texts):
        raise RefusalError(_("A student cannot do more texts than the round has."))
    if round.opens_at and round.closes_at and round.closes_at <= round.opens_at:
        raise RefusalError(_("The closing time must come after the opening time."))
    with writing(round.study_id):
        study = Study.objects.get(pk=round.study_id)
        if round.pk:
            _require_unrevealed(Round.objects.get(pk=round.pk))
        elif study.state == Study.State.DRAFT and study.rounds.count() == 1:
            close(study.first_round)
        if not round.name:
            number = study.rounds.filter(kind=round.kind).exclude(pk=round.pk).count() + 1
            homework = _("Homework %(number)d") % {"number": number}
            round.name = str(next(iter(texts)))[:100] if round.is_lesson else homework
        round.for_everyone = not groups
        round.version += 1
        round.save()
        round.texts.through.objects.filter(round=round).delete()  # `set` would miss retired ones
        round.texts.add(*texts)
        round.groups.set(groups)
    return round


def twin_of(new: Round, texts: Collection[Text], groups: Collection[Group]) -> Round | None:
    """Find an unfinished round that a new one only repeats, as when its form is sent twice."""
    alike = new.study.rounds.filter(kind=new.kind, count=new.count, closes_at=new.closes_at)
    alike = alike.filter(closed=False, **{"name": new.name} if new.name else {})
    due = new.opens_at and new.opens_at <= timezone.now()
    alike = alike.filter(**{"opens_at__lte" if due else "opens_at": new.opens_at})
    wanted = set(texts), {group.pk for group in groups} or None
    return next((r for r in alike if (set(listed(r)), _group_ids(r)) == wanted), None)


def start(round: Round) -> None:
    """Open a round now, or again. A lesson also opens its study, and ends its class's others."""
    with writing(round.study_id):
        round.refresh_from_db()
        if not round.is_first:
            _require_unrevealed(round)
        if not round.is_first and not round.offered.exists():
            raise RefusalError(_("This round has no text in use."), HTTPStatus.CONFLICT)
        if _group_ids(round) == set():
            message = _("This round's groups have been deleted. Edit it to choose who gets it.")
            raise RefusalError(message, HTTPStatus.CONFLICT)
        now = timezone.now()
        if round.is_lesson:
            _open_study(round.study)
            _end_other_lessons(round)
        if round.is_first and round.study.is_past_closing:
            Study.objects.filter(pk=round.study_id).update(closes_at=None)
        if round.status != Round.Status.OPEN:
            later = round.closes_at if round.closes_at and round.closes_at > now else None
            opened = now if round.is_lesson else min(round.opens_at or now, now)
            _update(round, closed=False, revealed_at=None, opens_at=opened, closes_at=later)


def close(round: Round) -> None:
    """End its voting. It can be started again."""
    with writing(round.study_id):
        _update(round, closed=True)
        lapse(round.study.leases.filter(round=round))


def reveal(round: Round) -> None:
    """End its voting for good, and show its class their votes and the references."""
    with writing(round.study_id):
        round.refresh_from_db()
        if round.revealed_at:
            return
        if round.status == Round.Status.PLANNED:
            raise RefusalError(_("This round has not started yet."), HTTPStatus.CONFLICT)
        if not round.is_first:
            rows = [(round.pk, pk, False) for pk in round.members.values_list("pk", flat=True)]
            sql.insert_many(Viewer, ["round_id", "annotator_id", "late"], rows)
        _update(round, revealed_at=timezone.now())
        close(round)


def delete(round: Round) -> None:
    """Delete a round that has left no trace. Its texts go back to the first round."""
    with writing(round.study_id):
        round.refresh_from_db()
        if round.is_first or round.revealed_at or round.ballots.exists():
            message = _("A round that has ballots or has been revealed cannot be deleted.")
            raise RefusalError(message, HTTPStatus.CONFLICT)
        close(round)
        round.delete()


def listed(round: Round) -> list[Text]:
    """Return its texts, the retired ones too, which an edit must not drop."""
    return list(round.study.all_texts.filter(rounds=round).order_by("number"))


def _require_unrevealed(round: Round) -> None:
    if round.revealed_at:
        message = _("This round has been revealed, so it can no longer change.")
        raise RefusalError(message, HTTPStatus.CONFLICT)


def _update(round: Round, **values: bool | datetime | None) -> None:
    for name, value in values.items():
        setattr(round, name, value)
    round.save(update_fields=values)


def _open_study(study: Study) -> None:
    """Open it for a lesson alone: the first round stays as students last found it."""
    study.refresh_from_db()
    if study.state != Study.State.OPEN:
        (reveal if study.shows_first_round else close)(study.first_round)
        study.state = Study.State.OPEN
        study.save(update_fields=["state"])


def _end_other_lessons(lesson: Round) -> None:
    own = _group_ids(lesson)
    running = lesson.study.rounds.filter(kind=Round.Kind.LESSON, closed=False)
    for other in running.filter(opens_at__lte=timezone.now()).exclude(pk=lesson.pk):
        theirs = _group_ids(other)
        if own is None or (theirs is not None and theirs <= own):
            close(other)


def _group_ids(round: Round) -> set[int] | None:
    return None if round.for_everyone else set(round.groups.values_list("pk", flat=True))
