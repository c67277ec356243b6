"""A text is edited or retired, or its lease runs out, while a student is reading it."""

from functools import partial

import pytest
from django.db import connection

from annotator.models import Ballot, Study
from annotator.texts import sentence_edits
from annotator.texts.editing import edit, retire
from tests.annotator.helpers import Student, let_leases_run_out
from tests.samples import make_text


def merge_first_sentences(study):
    assert edit(study.texts.all(), partial(sentence_edits.merge, position=0))


def resume(student, text):
    student.answer = student.client.get("/api/next", {"begun": text["id"]}).json()
    return student.text


def taken(study):
    return [text.taken for text in study.all_texts.order_by("number")]


@pytest.mark.parametrize("lapsed", [False, True])
@pytest.mark.parametrize("consent_text", ["", "Declined, so no place is held."])
def test_a_client_that_names_no_version_must_fetch_an_edited_text(make_study, consent_text, lapsed):
    study = make_study(consent_text=consent_text)
    student = Student(study)
    if consent_text:
        student.consent(False)
    old = student.text
    merge_first_sentences(study)
    if lapsed:
        let_leases_run_out()
    for _retry in range(2):
        response = student.vote()
        assert (response.status_code, response.json()["reason"]) == (409, "edited")
    assert not Ballot.objects.exists()
    student.next()
    assert (student.text["id"], student.text["version"]) == (old["id"], 1)
    assert student.text["paragraphs"] != old["paragraphs"]
    assert student.vote().status_code == 200
    assert student.vote().status_code == 200  # on a text that was edited before it was handed out


def test_picks_on_an_old_split_are_refused_whatever_another_device_has_seen(study):
    student = Student(study)
    text_id = student.text["id"]
    merge_first_sentences(study)
    student.next()
    assert student.vote(text_version=0).status_code == 409
    assert student.vote([2, 3], text_version=1).status_code == 200
    assert student.vote(on=text_id, text_version=0, version=1).status_code == 409
    assert student.vote([4, 5], on=text_id, version=1).json()["stored"] == [4, 5]


def test_a_retired_text_takes_no_ballot_and_uses_up_no_homework(make_study):
    study = make_study(texts_per_student=2)
    student = Student(study)
    voted = student.text
    student.vote()
    held = student.text
    for text in study.texts.filter(pk__in=[voted["id"], held["id"]]):
        retire(text, retired=True)
    assert student.vote().json()["reason"] == "retired"
    assert student.vote(on=voted["id"], version=1).json()["reason"] == "retired"
    assert student.client.get("/api/ballots/last").json()["reason"] == "retired"
    assert resume(student, held)["id"] not in (voted["id"], held["id"])
    assert student.answer["done"] == 1
    assert student.vote(on=voted["id"]).status_code == 200  # a retry of what was stored


def test_a_student_gets_back_the_text_they_began_and_holds_no_other(make_study):
    study = make_study([make_text(seed=1), make_text(seed=2)], ballots_per_text=1)
    slow = Student(study)
    begun = slow.text
    let_leases_run_out()
    Student(study).vote()
    let_leases_run_out()
    assert slow.next().json()["text"] != begun
    assert taken(study) == [1, 1]
    assert resume(slow, begun) == begun
    assert taken(study) == [2, 0]


def test_naming_a_text_does_not_get_one_that_was_not_handed_out(study):
    student, neighbour = Student(study), Student(study)
    own = student.text
    assert resume(student, neighbour.text) == own
    assert student.client.get("/api/next", {"begun": 10**30}).status_code == 422


def test_a_student_who_has_finished_holds_no_text(study):
    student = Student(study)
    student.vote()
    Study.objects.update(texts_per_student=1)
    assert resume(student, student.text) is None
    assert taken(study) == [1, 0, 0]
    Study.objects.update(texts_per_student=None)
    assert student.client.get("/api/ballots/last").json()["status"] == "voting"
    assert taken(study) == [1, 0, 0]


@pytest.mark.sqlite
def test_a_ballot_makes_few_queries(study):
    student, statements = Student(study), []
    connection.connection.set_trace_callback(statements.append)
    assert student.vote().status_code == 200
    connection.connection.set_trace_callback(None)
    assert len([s for s in statements if "SAVEPOINT" not in s]) == 19
