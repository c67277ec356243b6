"""Changing a study's settings, with what follows for the ballots and leases that it has."""

from datetime import timedelta
from typing import Any

from django.db.models import F

from annotator.models import Study
from annotator.studies.counting import lapse, recount
from annotator.transactions import writing


def change_settings(study: Study, **values: Any) -> None:
    with writing():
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
