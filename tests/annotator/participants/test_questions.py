import json
import re

import pytest

from annotator.models import Answers
from annotator.students.withdrawal import withdraw
from annotator.texts.importing import import_texts
from tests.annotator.helpers import Student, export, export_lines
from tests.summarizer.formats.files import read

QUESTIONS = {"text0": "First language?", "name0": "L1", "choices0": "Thai\nCzech", "text3": "Age?"}


def answer(student, answers):
    return student._keep(
        student.client.post("/api/answers", {"answers": answers}, "application/json")
    )


def test_questions_come_once_after_consent_and_become_attributes(make_study, arrange):
    study = make_study(consent_text="May we?")
    arrange(**QUESTIONS)
    student = Student(study)
    assert student.answer["status"] == "consent"
    asked = student.consent(True).json()
    assert (asked["status"], asked["text"]) == ("questions", None)
    assert [(q["name"], q["choices"]) for q in asked["questions"]] == [
        ("L1", ["Thai", "Czech"]),
        ("Age?", []),
    ]
    assert answer(student, {"L1": "Latin", "Age?": ""}).status_code == 409
    assert answer(student, {"L1": "", "Age?": "9" * 101}).status_code == 422
    for tongue in ("Thai", "Czech"):  # a repeat changes nothing
        assert answer(student, {"L1": tongue, "Age?": "", "x": "y"}).json()["status"] == "voting"
    student.finish()
    exported = json.loads(export_lines(study)[0])["annotator_attributes"]
    assert exported == {student.annotator.key: {"L1": "Thai"}}
    again = import_texts(study, read({"a.jsonl": b"".join(export(study))}))
    assert (again.unchanged, again.remarks, student.row.get().attributes) == (3, [], {})
    withdraw(student.row)
    assert not Answers.objects.exists()


def test_no_page_with_names_shows_who_answered(make_study, arrange, signed_in):
    study = make_study(consent_text="May we?")
    arrange(**QUESTIONS)
    student = Student(study)
    assert student.consent(False).json()["status"] == "voting"
    student.finish()

    def seen():
        paths = ["participants/", "students/", f"students/{student.annotator.pk}/"]
        pages = "".join(signed_in.get(f"/studies/class/{path}").text for path in paths)
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", pages)

    seen()  # shows the message of saving
    before = seen()
    student.consent(True)
    answer(student, {"L1": "Thai", "Age?": "20"})
    assert seen() == before


@pytest.mark.parametrize("name", ["group", "L1"])
def test_a_question_cannot_take_the_name_of_another_attribute(study, arrange, name):
    assert "That name is taken." in arrange(**QUESTIONS, name3=name).text


def test_a_ballot_in_a_plain_study_asks_nothing_of_these_features(study, arrange, monkeypatch):
    arrange(**QUESTIONS)
    arrange()
    student = Student(study)
    assert student.annotator.study.procedure == {}
    monkeypatch.setattr("annotator.models.participants.Procedure.of", None)
    assert student.vote().status_code == 200
