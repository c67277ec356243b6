"""Changing or deleting a study, with what follows for the ballots and leases that it has."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import F
from django.utils.translation import gettext as _

from annotator.db.transactions import delete_gradually, flush_log, writing
from annotator.errors import RefusalError
from annotator.models import Group, Study, Text
from annotator.models.counts import lapse, recount
from annotator.models.studies import new_join_code


def change_settings(study: Study, **values: Any) -> None:
    with writing(study.pk):
        study.refresh_from_db()
        asked_consent, lease_seconds = bool(study.consent_text), study.lease_seconds
        for name, value in values.items():
            setattr(study, name, value)
        study.save(update_fields=values)
        if bool(study.consent_text) != asked_consent:
            recount(study.annotators.filter(is_student=True, consented=None))
        if longer := study.lease_seconds - lease_seconds:
            study.leases.update(held_until=F("held_until") + timedelta(seconds=longer))
        if values.get("uses_roster"):
            lapse(study.leases.filter(annotator__number=""))


def set_state(study: Study, state: Study.State) -> None:
    """Opening a study removes a closing time that has passed."""
    with writing(study.pk):
        if state == Study.State.OPEN:
            if not study.texts.exists():
                raise RefusalError(_("Add some texts before you open the study."))
            if study.is_past_closing:
                study.closes_at = None
        study.state = state
        study.save(update_fields=["state", "closes_at"])


def replace_code(holder: Study | Group) -> None:
    """Shut out whoever has only the old code. Those who have joined go on as before."""
    study = holder.study if isinstance(holder, Group) else holder
    with writing(study.pk):
        holder.refresh_from_db(fields=["join_code"])
        study.replaced_codes.create(code=holder.join_code)
        type(holder).objects.filter(pk=holder.pk).update(join_code=new_join_code())


def transfer(study: Study, owner: User) -> None:
    """The former owner stays on as a member."""
    with writing():
        if study.owner:
            study.members.add(study.owner)
        study.members.remove(owner)
        Study.objects.filter(pk=study.pk).update(owner=owner)


def delete_study(study: Study) -> None:
    set_state(study, Study.State.CLOSED)
    delete_gradually(Text.with_hidden.filter(study=study), study="study")
    delete_gradually(study.annotators.all(), study="study")
    with writing(study.pk):
        study.delete()
    flush_log()
