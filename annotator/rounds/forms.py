"""The form of a lesson or homework."""

from datetime import datetime
from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotator.errors import RefusalError
from annotator.models import Round
from annotator.rounds import changes


def _time_input() -> forms.DateTimeInput:
    return forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")


class OneOfMany(forms.CheckboxSelectMultiple):
    input_type = "radio"


class RoundForm(forms.ModelForm):  # type: ignore[type-arg]
    count = forms.IntegerField(
        label=_("Texts for each student"),
        min_value=1,
        max_value=changes.MOST_TEXTS,
        required=False,
        help_text=_("Leave it empty to give everyone all of them."),
    )

    class Meta:
        model = Round
        fields = ["name", "count", "opens_at", "closes_at"]
        labels = {"name": _("Name"), "opens_at": _("Opening time"), "closes_at": _("Closing time")}
        help_texts = {"opens_at": _("Leave it empty to open it now.")}
        widgets = {"opens_at": _time_input(), "closes_at": _time_input()}

    def __init__(self, data: Any, round: Round) -> None:
        super().__init__(data, instance=round)
        study, own = round.study, changes.listed(round) if round.pk else []
        texts = study.all_texts.filter(Q(retired=False) | Q(pk__in=[text.pk for text in own]))
        self.fields["texts"] = forms.ModelMultipleChoiceField(
            texts.only("title", "opening", "key", "study").order_by("number"),
            label=_("Text") if round.is_lesson else _("Texts"),
            initial=own,
            widget=OneOfMany if round.is_lesson else forms.CheckboxSelectMultiple,
        )
        self.fields["groups"] = forms.ModelMultipleChoiceField(
            study.groups.all(),
            label=_("Groups"),
            initial=list(round.groups.all()) if round.pk else [],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            help_text=_("Tick none to give it to everyone."),
        )
        if round.is_lesson:  # which a button starts and ends
            for name in ("count", "opens_at", "closes_at"):
                del self.fields[name]

    @property
    def choices(self) -> list[forms.BoundField]:
        """The lists to choose from. A study without groups has only that of texts."""
        return [self["texts"], *[self["groups"]] * self.instance.study.groups.exists()]

    def clean_opens_at(self) -> datetime:
        return self._time("opens_at") or timezone.now()

    def clean_closes_at(self) -> datetime | None:
        time = self._time("closes_at")
        if time and time != self.instance.closes_at and time <= timezone.now():
            raise forms.ValidationError(_("This time has passed."))
        return time

    def _time(self, name: str) -> datetime | None:
        time: datetime | None = self.cleaned_data[name]
        if time and not 2000 <= time.year < 9000:
            raise forms.ValidationError(_("Check the year."))
        stored: datetime | None = getattr(self.instance, name)
        return stored if stored and time == stored.replace(second=0, microsecond=0) else time

    def store(self) -> bool:
        """Save the round, or add the reason why not to the form's errors."""
        texts, groups = (list(self.cleaned_data[name]) for name in ("texts", "groups"))
        try:
            changes.save(self.instance, texts, groups)
        except RefusalError as refusal:
            self.add_error(None, str(refusal))
        return not self.errors
