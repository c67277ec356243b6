"""The form of a lesson or homework."""

import re
from datetime import datetime
from functools import cached_property

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import Q
from django.forms.utils import ErrorDict
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotator.errors import RefusalError
from annotator.models import Round, Text
from annotator.rounds import changes

TEXTS_A_PAGE = 200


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

    def __init__(self, data: QueryDict | None, round: Round) -> None:
        """Data with a `page` only searches or turns the list of texts, and is not checked."""
        self.is_browsing = data is not None and "page" in data
        super().__init__(data, instance=round)
        study, own = round.study, changes.listed(round) if round.pk else []
        texts = study.all_texts.filter(Q(retired=False) | Q(pk__in=[text.pk for text in own]))
        self._texts = texts.only("title", "opening", "key", "study").order_by("number")
        self.fields["texts"] = forms.ModelMultipleChoiceField(
            self._texts,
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

    def full_clean(self) -> None:
        if self.is_browsing:
            self._errors = ErrorDict()
        else:
            super().full_clean()

    @property
    def search(self) -> str:
        return str(self.data.get("search", "")).replace("\0", "").strip()[:200]

    @property
    def is_paged(self) -> bool:
        return bool(self.search) or self.page.has_other_pages()

    @cached_property
    def page(self) -> "Page[Text]":
        named = Q(title__icontains=self.search) | Q(opening__icontains=self.search)
        named |= Q(key__icontains=self.search) | Q(genre__name__iexact=self.search)
        found = self._texts.filter(named) if self.search else self._texts
        return Paginator(found, TEXTS_A_PAGE).get_page(self.data.get("page"))

    @property
    def choices(self) -> list[forms.BoundField]:
        """The lists to choose from. A study without groups has only that of texts.

        The ticked texts that are not on this page stand before it.
        """
        ticked = [pk for pk in map(str, self["texts"].value()) if re.fullmatch("[0-9]{1,18}", pk)]
        others = (text for text in self._texts.filter(pk__in=ticked) if text not in self.page)
        self.fields["texts"].widget.choices = [(t.pk, str(t)) for t in [*others, *self.page]]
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
        if not self.instance.pk and (twin := changes.twin_of(self.instance, texts, groups)):
            message = _("This is saved already, as “%(name)s”. To repeat it, give it a new name.")
            self.add_error(None, message % {"name": twin})
            return False
        try:
            changes.save(self.instance, texts, groups)
        except RefusalError as refusal:
            self.add_error(None, str(refusal))
        return not self.errors
