import re
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext_lazy as _

from summarizer.evaluation import CURVES, LEAVE_ONE_OUT, Settings, read_lambda, show_lambda
from summarizer.methods import METHODS

MAX_LAMBDAS = 12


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
        help_text=_("Empty means the paper's 20,000 and 5,000."),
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

    def clean_lambdas(self) -> list[float | str]:
        if not any(METHODS[method].has_lambda for method in self.cleaned_data.get("methods", ())):
            return []
        typed = re.split(r"[\s,、，]+", self.cleaned_data["lambdas"])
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
        return {**(CURVES if chosen.pop("curves") else {}), **chosen}


def form_query(settings: Settings) -> str:
    """Return the query string that fills the form in with an experiment's settings."""
    fields = {
        "methods": settings.methods or list(METHODS),
        "lambdas": " ".join(map(show_lambda, settings.lambdas)) or "5",
        "draws": settings.draws or "",
        "folds": "" if settings.folds == LEAVE_ONE_OUT else settings.folds,
        "seed": settings.seed,
    }
    return urlencode(fields | ({"curves": "on"} if settings.train_texts else {}), doseq=True)
