"""A student joins a study without an account, and is known from then on by a token."""

from http import HTTPStatus

from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.db import sql
from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Annotator, Group, Study, Viewer
from annotator.models.counts import lapse, recount
from annotator.studies.lookup import as_typed
from annotator.tokens import digest, new_token


def require_open(study: Study) -> None:
    if study.status == Study.State.DRAFT:
        raise RefusalError(_("This study has not opened yet."), HTTPStatus.FORBIDDEN, "draft")
    if study.status == Study.State.CLOSED:
        raise RefusalError(_("This study has closed."), HTTPStatus.FORBIDDEN, "closed")


def join(
    study: Study, *, group: Group | None = None, number: str = "", token: str | None = None
) -> tuple[Annotator, str]:
    """Admit a student, by their number if the study has a roster.

    A group's link puts them into it, unless they have a group: only the teacher moves a student.

    A browser that chooses the token itself can repeat a request whose answer was lost, without
    becoming a second student or finding its own number claimed.
    """
    token = token or new_token()
    with writing():
        if known := annotator_with_token(token):
            if known.study != study:
                raise RefusalError(_("This token belongs to another study."), HTTPStatus.CONFLICT)
            if group and not known.group_id:
                known.group = group
                known.save(update_fields=["group"])
            return known, token
        annotator = _returning(study, number) or _newcomer(study, number)
        if not annotator.group_id:
            annotator.group = group
        annotator.token_digest, annotator.signed_out = digest(token), False
        annotator.is_student = True
        annotator.save()
        return annotator, token


def _returning(study: Study, number: str) -> Annotator | None:
    """A student who signed out gets back in even where a newcomer would not."""
    if not (study.uses_roster and as_typed(number)):
        return None
    return study.annotators.filter(number_key=as_typed(number), signed_out=True).first()


def _newcomer(study: Study, number: str) -> Annotator:
    require_open(study)
    if study.procedure.get("paid"):
        raise RefusalError(_("Open the link that your platform gave you."), HTTPStatus.FORBIDDEN)
    if not study.accepts_joins:
        message = _("This study is not taking new students. Ask your teacher.")
        raise RefusalError(message, HTTPStatus.FORBIDDEN, "locked")
    return _unclaimed(study, number) if study.uses_roster else Annotator(study=study)


def sign_out(annotator: Annotator) -> None:
    """Give back the text that a student holds, and let their number be claimed again.

    Their token goes on working until it is, so their other devices are not shut out.
    """
    with writing():
        lapse(annotator.leases.all())
        Annotator.objects.filter(pk=annotator.pk).exclude(number="").update(signed_out=True)


def sign_back_in(annotator: Annotator) -> None:
    """A student has come back with their token, so their number is in use again."""
    if annotator.signed_out:
        with writing():
            Annotator.objects.filter(pk=annotator.pk).update(signed_out=False)


def claim_number(annotator: Annotator, *, number: str) -> None:
    """Put a student who joined before there was a class list on it, with the ballots so far."""
    with writing():
        if not annotator.owes_number:
            return
        listed = _unclaimed(annotator.study, number)
        group_id = listed.group_id or annotator.group_id
        if listed.ballots.exists() or listed.consented is not None:  # it was reset for a new device
            Annotator.objects.filter(pk=annotator.pk).update(token_digest=None)
            Annotator.objects.filter(pk=listed.pk).update(
                token_digest=annotator.token_digest, signed_out=False, group=group_id
            )
            _carry_viewings(annotator, listed)
            return
        annotator.number, annotator.number_key = listed.number, listed.number_key
        annotator.name, annotator.excluded = listed.name, annotator.excluded or listed.excluded
        annotator.group_id, annotator.email = group_id, listed.email
        annotator.attributes = annotator.attributes | listed.attributes
        _carry_viewings(listed, annotator)
        lapse(listed.leases.all())
        listed.delete()
        annotator.save()
        recount([annotator])


def _carry_viewings(former: Annotator, annotator: Annotator) -> None:
    """They are one person, so what was revealed to either stays revealed."""
    rounds = former.viewings.values_list("round", flat=True)
    viewers = [Viewer(round_id=pk, annotator=annotator, late=True) for pk in rounds]
    Viewer.objects.bulk_create(viewers, ignore_conflicts=True)


def _unclaimed(study: Study, number: str) -> Annotator:
    if not as_typed(number):
        raise RefusalError(_("Enter your student number."), reason="number")
    annotator = study.annotators.filter(number_key=as_typed(number)).first()
    if annotator is None:
        message = _("This number is not on the class list. Check it, or ask your teacher.")
        raise RefusalError(message, HTTPStatus.NOT_FOUND, "number")
    if annotator.token_digest and not annotator.signed_out:
        message = _(
            "This number is already in use. Open your personal link from the first device, "
            "or ask your teacher to reset the number."
        )
        raise RefusalError(message, HTTPStatus.CONFLICT, "number")
    return annotator


def annotator_with_token(token: str) -> Annotator | None:
    annotator = sql.first(Annotator, "WHERE token_digest = %s", digest(token))
    if annotator and (study := sql.first(Study, "WHERE id = %s", annotator.study_id)):
        annotator.study = study
    return annotator


def is_student_token(token: str) -> bool:
    return bool(sql.run("SELECT 1 FROM annotator_annotator WHERE token_digest = %s", digest(token)))


def consent_wording(annotator: Annotator) -> str:
    """Return what the student is asked. They can take an answer back after the text is removed."""
    return annotator.study.consent_text or annotator.consent_wording


def record_consent(annotator: Annotator, *, agreed: bool, wording: str) -> None:
    """Store a student's answer with the wording that they saw. It covers all their ballots."""
    with writing():
        if not annotator.needs_consent:
            return
        if wording != consent_wording(annotator):
            message = _("The consent text has changed. Please read it again.")
            raise RefusalError(message, HTTPStatus.CONFLICT)
        if (annotator.consented, annotator.consent_wording) != (agreed, wording):
            annotator.consented, annotator.consent_wording = agreed, wording
            annotator.consent_time = timezone.now()
            annotator.save()
            recount([annotator])
