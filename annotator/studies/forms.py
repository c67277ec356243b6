"""A study's settings."""

from datetime import datetime
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotator.errors import RefusalError
from annotator.models import Ballot, Study
from annotator.studies.lookup import clean_name

QUOTA = ["quota_kind", "quota_percent", "quota_count", "quota_min", "quota_max"]
ZONES = sorted(available_timezones() - {"localtime"})


class NameForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Study
        fields = ["name"]
        labels = {"name": _("Name")}
        error_messages = {"name": {"unique": _("Another study has this name.")}}

    def clean_name(self) -> str:
        try:
            return clean_name(self.cleaned_data["name"])
        except RefusalError as refusal:
            raise forms.ValidationError(str(refusal)) from None


def _number(label: Any, most: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=most, **options)


class SettingsForm(NameForm):
    quota_percent = _number(_("Percent, rounded up"), 100)
    quota_count = _number(_("Sentences to pick"), 1000)
    quota_min = _number(_("At least"), 1000)
    quota_max = _number(_("At most"), 1000)
    ballots_per_text = _number(_("Ballots for each text"), 1_000_000)
    texts_per_student = _number(
        _("Texts for each student"),
        1_000_000,
        required=False,
        help_text=_(
            "For homework: everyone gets this many, even after the texts have enough ballots. "
            "Leave it empty to let students go on while any text needs a ballot."
        ),
    )
    class_size = _number(_("Students you expect"), 1_000_000, required=False)
    lease_minutes = forms.FloatField(
        label=_("Minutes that a text is kept for its reader"),
        min_value=0.01,  # the import command sets it in seconds
        max_value=525_600,
        help_text=_("After that it goes to someone else. A late ballot still counts."),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=[("", "UTC"), *((zone, zone) for zone in ZONES)],
        required=False,
    )

    class Meta(NameForm.Meta):
        fields = [
            *("name", "instructions", "consent_text"),
            *QUOTA,
            *("ballots_per_text", "texts_per_student", "class_size"),
            *("closes_at", "time_zone", "reveal"),
        ]
        labels = {
            **NameForm.Meta.labels,
            "instructions": _("Instructions"),
            "consent_text": _("Consent text"),
            "quota_kind": _("How many sentences a student picks"),
            "closes_at": _("Closing time"),
            "reveal": _("Once it has closed, let students compare their picks with the class's"),
        }
        help_texts = {
            "instructions": _("Shown above every text, in place of the standard line."),
            "consent_text": _(
                "If there is one, only the ballots of students who have agreed enter results and "
                "exports, earlier ballots too. Everyone earns credit, and you are not shown who "
                "declined."
            ),
        }
        widgets = {
            "instructions": forms.Textarea({"rows": 3}),
            "consent_text": forms.Textarea({"rows": 3}),
            "closes_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        }

    def __init__(self, data: Any, instance: Study) -> None:
        super().__init__(data, instance=instance)
        minutes = round(instance.lease_seconds / 60, 2)
        self.initial["lease_minutes"] = int(minutes) if minutes.is_integer() else minutes
        # Imported ballots were never held to the quota, so they do not freeze it.
        cast = Ballot.objects.filter(text__study=instance, annotator__is_student=True)
        self.quota_frozen = cast.exists()
        for name in QUOTA:
            self.fields[name].disabled = self.quota_frozen

    def full_clean(self) -> None:
        """Read the closing time in the zone that was chosen with it."""
        zone = self.data.get("time_zone")
        with timezone.override(zone if zone in ZONES else "UTC"):
            super().full_clean()

    def clean_closes_at(self) -> datetime | None:
        time: datetime | None = self.cleaned_data["closes_at"]
        if time and not 2000 <= time.year < 9000:
            raise forms.ValidationError(_("Check the year."))
        stored = self.instance.closes_at
        is_new = not stored or time != stored.replace(second=0, microsecond=0)
        if time and is_new and time <= timezone.now():
            message = _("This time has passed. To close the study now, use “Close voting”.")
            raise forms.ValidationError(message)
        return time

    def clean(self) -> None:
        values = super().clean() or {}
        if "lease_minutes" in values:
            values["lease_seconds"] = round(60 * values.pop("lease_minutes"))
        ranged = values.get("quota_kind") == Study.Quota.RANGE
        if ranged and values.get("quota_min", 0) > values.get("quota_max", 1000):
            self.add_error("quota_max", _("This must not be below the minimum."))


class DeletionForm(forms.Form):
    name = forms.CharField(
        label=_("Type its name to confirm"), widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, data: Any, study: Study) -> None:
        super().__init__(data)
        self.study = study

    def clean_name(self) -> None:
        if self.cleaned_data["name"] != self.study.name:
            raise forms.ValidationError(_("To delete the study, type its name exactly."))
