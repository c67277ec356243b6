from dataclasses import asdict
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django import forms
from django.core.validators import URLValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotator.db.transactions import writing
from annotator.models import Study
from annotator.models.participants import Procedure, Question, new_completion_code
from annotator.participants.checks import check_texts, choose_checks
from annotator.participants.questions import MAX_ANSWER, MOST_QUESTIONS
from annotator.studies.changes import change_settings
from summarizer import GROUP, one_line

MOST_CHOICES = 20


class ProcedureForm(forms.Form):
    paid = forms.BooleanField(label=_("Take each participant's id from their link"), required=False)
    texts_per_student = forms.IntegerField(
        label=_("Texts for each participant, checks included"),
        required=False,
        min_value=1,
        max_value=100_000,
    )
    completion_link = forms.CharField(
        label=_("Link back"),
        help_text=_("Prolific's completion URL, say. Only those who have finished get it."),
        required=False,
        max_length=500,
        validators=[URLValidator(["https", "http"])],
    )
    completion_code = forms.CharField(
        label=_("Completion code"),
        help_text=_("Prolific's link sets it. Otherwise type one, or leave it to be made up."),
        required=False,
        max_length=100,
    )
    check_texts = forms.MultipleChoiceField(
        label=_("Texts that serve as checks"), required=False, widget=forms.CheckboxSelectMultiple
    )
    checks = forms.IntegerField(label=_("Checks for each participant"), required=False, min_value=0)
    pass_percent = forms.IntegerField(
        label=_("Picks that must match the reference (%)"), min_value=1, max_value=100
    )

    def __init__(self, study: Study, data: QueryDict | None = None) -> None:
        procedure, self.study = Procedure.of(study), study
        initial = asdict(procedure) | {"texts_per_student": study.texts_per_student}
        super().__init__(data, initial=initial)
        texts = (study.texts.filter(reference__isnull=False) | check_texts(study)).order_by(
            "number"
        )
        self.candidates = [(text.key, str(text)) for text in texts]
        self.fields["check_texts"].choices = self.candidates  # type: ignore[attr-defined]
        for number in range(MOST_QUESTIONS):
            self.fields |= {f"{part}{number}": field for part, field in _question_fields().items()}
        for number, question in enumerate(procedure.questions):
            shown = {**question, "choices": "\n".join(question["choices"])}
            initial |= {f"{part}{number}": value for part, value in shown.items()}

    def questions(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}{n}"] for part in _question_fields()] for n in range(MOST_QUESTIONS)]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        data["questions"], data["checks"] = self._clean_questions(), data["checks"] or 0
        if (data["paid"] or data["checks"]) and not data["texts_per_student"]:
            self.add_error("texts_per_student", _("Say how many texts finish the study."))
        elif data["checks"] > len(data["check_texts"]):
            self.add_error("checks", _("Tick at least as many texts as each participant gets."))
        elif data["check_texts"] and not data["checks"]:
            self.add_error("checks", _("Say how many of the ticked texts each participant gets."))
        elif data["checks"] and data["checks"] >= data["texts_per_student"]:
            self.add_error("checks", _("That leaves a participant no other text."))
        if in_link := parse_qs(urlsplit(data["completion_link"]).query).get("cc"):
            data["completion_code"] = in_link[0]
        elif data["paid"] and not data["completion_code"]:
            data["completion_code"] = new_completion_code()

    def _clean_questions(self) -> list[Question]:
        questions: list[Question] = []
        for number in range(MOST_QUESTIONS):
            text, name, listed = (self.cleaned_data[f"{p}{number}"] for p in _question_fields())
            if not text:
                continue
            name = one_line(name or text)[:MAX_ANSWER].strip()
            lines = (one_line(line).strip() for line in listed.splitlines())
            choices = list(dict.fromkeys(filter(None, lines)))
            if name in (GROUP, *(question["name"] for question in questions)):
                self.add_error(f"name{number}", _("That name is taken."))
            if len(choices) > MOST_CHOICES or any(len(choice) > MAX_ANSWER for choice in choices):
                self.add_error(f"choices{number}", _("Give up to 20 choices of 100 characters."))
            questions.append({"name": name, "text": text, "choices": choices})
        return questions

    def save(self) -> None:
        data, defaults = self.cleaned_data, asdict(Procedure())
        procedure = {name: data[name] for name in defaults if data[name] != defaults[name]}
        with writing():
            self.study.refresh_from_db()
            choose_checks(self.study, data["check_texts"])
            change_settings(
                self.study, procedure=procedure, texts_per_student=data["texts_per_student"]
            )


def _question_fields() -> dict[str, Any]:
    return {
        "text": forms.CharField(label=_("Question"), required=False, max_length=300),
        "name": forms.CharField(label=_("Its name in exports"), required=False, max_length=100),
        "choices": forms.CharField(
            label=_("Choices, one on each line. Without any, the answer is typed."),
            required=False,
            max_length=3000,
            widget=forms.Textarea({"rows": 3}),
        ),
    }
