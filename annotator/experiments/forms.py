import re
import unicodedata
from typing import Any, cast
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotator.experiments.systems import system_names
from annotator.models import Reference, Study
from summarizer import InputError, evaluation
from summarizer.evaluation import (
    CURVES,
    HUMAN,
    LEAD,
    LEAVE_ONE_OUT,
    REFERENCE,
    Settings,
    read_lambda,
    show_lambda,
)
from summarizer.formats import ReadOptions
from summarizer.methods import METHODS

MAX_LAMBDAS = MAX_SIZES = 12
SEPARATORS = r"[\s,、，]+"


class ExperimentForm(forms.Form):
    methods = forms.MultipleChoiceField(
        label=_("Methods"),
        choices=[(method, method) for method in METHODS],
        initial=list(METHODS),
        widget=forms.CheckboxSelectMultiple,
    )
    lambdas = forms.CharField(
        label=_("λ values for mc"),
        initial="5",
        required=False,
        help_text=_("For example: 1 5 25 auto"),
    )
    draws = forms.IntegerField(
        label=_("Draws"),
        initial=1000,
        min_value=1,
        max_value=100_000,
        required=False,
        help_text=_("Empty means 20,000 and 5,000, as in Nomoto's paper."),
    )
    folds = forms.IntegerField(
        label=_("Folds"),
        initial=5,
        min_value=2,
        max_value=1000,
        required=False,
        help_text=_("Empty means leaving one text out."),
    )
    seed = forms.IntegerField(label=_("Seed"), initial=0, min_value=0, max_value=2**32 - 1)
    curves = forms.BooleanField(label=_("Add learning curves, which take longer"), required=False)
    unit = forms.ChoiceField(
        label=_("Summary sizes in"),
        choices=[
            ("rates", _("Percent of the sentences")),
            ("counts", _("Sentences")),
            ("words", _("Words")),
            ("characters", _("Characters")),
        ],
        required=False,
    )
    sizes = forms.CharField(label=_("Sizes"), required=False, help_text=_("Empty means 5% to 30%."))
    against = forms.ChoiceField(label=_("Test each row against"), required=False)
    all_pairs = forms.BooleanField(label=_("Also test every two rows"), required=False)
    transfer = forms.BooleanField(
        label=_("Also train on each genre and test on the others"), required=False
    )
    stem = forms.BooleanField(label=_("Stem the words for ROUGE"), required=False)

    def __init__(self, study: Study, data: QueryDict | None) -> None:
        super().__init__(data)
        self.systems = list(system_names(study))
        reference = [REFERENCE] * Reference.objects.filter(text__study=study).exists()
        rows = dict.fromkeys([LEAD, HUMAN, *self.systems, *reference, *METHODS])
        cast("forms.ChoiceField", self.fields["against"]).choices = [(row, row) for row in rows]

    def clean_sizes(self) -> list[float]:
        typed = unicodedata.normalize("NFKC", self.cleaned_data["sizes"])
        is_rate = self.cleaned_data.get("unit") in ("rates", "")
        values = list(dict.fromkeys(filter(None, re.split(SEPARATORS, typed))))
        number = r"(100|\d{1,2}(\.\d{1,3})?)%?" if is_rate else r"[1-9]\d{0,6}"
        if len(values) <= MAX_SIZES and all(re.fullmatch(number, value) for value in values):
            sizes = [round(float(v.rstrip("%")) / 100, 5) if is_rate else int(v) for v in values]
            if all(sizes) and (sizes or is_rate):
                return sorted({*sizes})
        raise forms.ValidationError(_("Give up to 12 sizes above 0, such as 10 20 30."))

    def clean_against(self) -> str:
        against: str = self.cleaned_data["against"] or LEAD
        if against not in METHODS or against == LEAD:
            return against
        if against not in self.cleaned_data.get("methods", ()):
            raise forms.ValidationError(_("Tick this method above, or choose another row."))
        runs = Settings(lambdas=self.cleaned_data.get("lambdas", ())).runs([against])
        return runs[0].label  # with its first λ

    def clean_lambdas(self) -> list[float | str]:
        if not any(METHODS[method].has_lambda for method in self.cleaned_data.get("methods", ())):
            return []
        typed = re.split(SEPARATORS, self.cleaned_data["lambdas"])
        try:
            if 0 < len(values := [read_lambda(value) for value in typed if value]) <= MAX_LAMBDAS:
                return values
        except ValueError:
            pass
        raise forms.ValidationError(_("Give up to 12 values: numbers from 0.001 up, or auto."))

    def settings(self) -> dict[str, Any]:
        """Return the options for `evaluate`."""
        chosen = dict(self.cleaned_data)
        chosen["folds"] = chosen["folds"] or LEAVE_ONE_OUT
        unit, sizes = chosen.pop("unit") or "rates", chosen.pop("sizes")
        chosen |= {unit: sizes} if sizes else {}
        return {**(CURVES if chosen.pop("curves") else {}), **chosen}


def form_query(settings: Settings) -> str:
    """Return the query string that fills the form in with an experiment's settings."""
    fields = {
        "methods": settings.methods or list(METHODS),
        "lambdas": " ".join(map(show_lambda, settings.lambdas)) or "5",
        "draws": settings.draws or "",
        "folds": "" if settings.folds == LEAVE_ONE_OUT else settings.folds,
        "seed": settings.seed,
        "unit": {"rate": "rates", "sentences": "counts"}.get(settings.unit, settings.unit),
        "sizes": "" if settings.sizes == Settings().sizes else " ".join(settings.sizes),
        "against": settings.against.partition(" lambda=")[0],
    }
    ticks = {name: getattr(settings, name) for name in ("all_pairs", "transfer", "stem")}
    ticked = [name for name, is_on in (ticks | {"curves": settings.train_texts}).items() if is_on]
    return urlencode(fields | dict.fromkeys(ticked, "on"), doseq=True)


class SystemForm(forms.Form):
    name = forms.CharField(label=_("The system's name"), max_length=100)
    file = forms.FileField(
        label=_("Its file"),
        help_text=_(
            "CSV, a workbook or JSON, with the columns id, position and score. "
            "For picks, leave out the score."
        ),
    )
    first_position = forms.ChoiceField(
        label=_("The number of a text's first sentence"),
        choices=[("", _("As the file shows")), ("0", "0"), ("1", "1")],
        required=False,
    )
    score_column = forms.CharField(
        label=_("The column of scores, if there are several"), required=False, max_length=200
    )
    encoding = forms.CharField(
        label=_("The encoding, if it cannot be detected"), required=False, max_length=30
    )
    partial = forms.BooleanField(label=_("The file may leave texts out"), required=False)
    replace = forms.BooleanField(
        label=_("Replace all scores stored under this name"), required=False
    )

    def clean_name(self) -> str:
        try:
            return evaluation.check_system_name(self.cleaned_data["name"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_encoding(self) -> str | None:
        try:
            return ReadOptions(encoding=self.cleaned_data["encoding"]).encoding
        except InputError as error:
            raise forms.ValidationError(str(error)) from None
