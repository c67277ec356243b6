from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from annotator.errors import RefusalError
from annotator.models import Annotator, Ballot, Study
from annotator.students import moderation
from annotator.studies import changes
from tests.annotator.helpers import Student, export_lines
from tests.annotator.rosters import add_to_roster, parse_roster
from tests.samples import make_text


def join(study, **details):
    return Client().post("/api/join", {"code": study.join_code, **details}, "application/json")


def test_a_number_is_claimed_once_until_the_teacher_resets_it(study):
    add_to_roster(study, "b27-001\nb27-002")
    assert [join(study, number=n).status_code for n in ("", "b27-003")] == [422, 404]
    first = Student(study, number=" Ｂ２７ー００１")
    first.vote()
    assert join(study, number="B27001").status_code == 409
    moderation.reset_claim(first.annotator, same_person=True)
    assert first.next().status_code == 401
    assert Student(study, number="b27-001").answer["done"] == 1
    assert "b27" not in "".join(export_lines(study)).replace(study.annotators.first().key, "")


def test_a_number_that_someone_else_took_starts_afresh(make_study):
    study = make_study(consent_text="May we?")
    add_to_roster(study, "1001 Name")
    impostor = Student(study, number="1001")
    impostor.consent(True)
    impostor.vote()
    moderation.reset_claim(impostor.annotator, same_person=False)
    rightful = Student(study, number="1001")
    assert (rightful.answer["status"], rightful.annotator.name) == ("consent", "Name")
    assert rightful.client.get("/api/ballots/last").status_code == 404
    assert Ballot.objects.get().state == "excluded"


def test_no_ballot_is_taken_while_consent_is_owed(study):
    student = Student(study)
    text = student.text
    Study.objects.update(consent_text="May we?")
    assert student.vote().status_code == 409
    student.next()
    assert student.consent(True).json()["text"] == text


def test_joining_again_with_the_same_token_is_the_same_student(study, make_study):
    add_to_roster(study, "1001")
    answers = [join(study, number="1001", token="a" * 40).json() for _ in range(2)]
    assert answers[0] == answers[1]
    assert join(make_study(name="other"), token="a" * 40).status_code == 409
    assert join(study, token="short").status_code == 422


@pytest.mark.parametrize(
    "pasted",
    [
        "A1001 One\nA1002 Two",
        "\r\nA1001\tOne\r\n\r\nA1002\tTwo\r\n\t\r\nA1001\tOne",
        "Class list 2027\nNo.,Name,Student ID\n1,One,A1001\n2,Two,A1002",
        "氏名\t学籍番号\nOne\tＡ１００１\nTwo\tＡ１００２",
        "Seminar\n1;One;A1001\n2;Two;A1002",
    ],
)
def test_a_roster_is_read_as_people_paste_it(pasted):
    assert list(parse_roster(pasted).values()) == [("A1001", "One"), ("A1002", "Two")]


def test_names_may_hold_spaces():
    pasted = "氏名　学籍番号\n山田　太郎　A23001\nMary Ann Lee A23002"
    assert list(parse_roster(pasted).values()) == [
        ("A23001", "山田 太郎"),
        ("A23002", "Mary Ann Lee"),
    ]


@pytest.mark.parametrize("pasted", ["999, 1002, 1003", "Student number\n999\n1002\n1003"])
def test_a_roster_may_be_numbers_alone(pasted):
    assert list(parse_roster(pasted)) == ["999", "1002", "1003"]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (" \n", "one student number"),
        ("11,One\n11,Two", "Two students"),
        ("1-11\n11-1", "Two students"),
        ("11 One\nTwo\n13 Three", "Two"),
        ("ID,Name\n,One", "One"),
    ],
)
def test_a_faulty_roster_is_refused(pasted, cause):
    with pytest.raises(RefusalError, match=cause):
        parse_roster(pasted)


def test_a_replaced_code_shuts_out_only_newcomers(study):
    student = Student(study)
    changes.replace_code(study)
    assert (join(study).status_code, student.vote().status_code) == (404, 200)


def test_consent_comes_first_and_is_stored_with_its_wording(make_study):
    study = make_study(consent_text="We study picks.")
    student = Student(study)
    assert (student.text, student.answer["consent"]) == (None, "We study picks.")
    Study.objects.update(consent_text="We publish picks.")
    assert student.consent(True).status_code == 409
    student.next()
    assert student.consent(True).json()["status"] == "voting"
    annotator = student.annotator
    assert (annotator.consent_wording, bool(annotator.consent_time)) == ("We publish picks.", True)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"state": "draft"}, "draft"),
        ({"state": "closed"}, "closed"),
        ({"closes_at": timezone.now() - timedelta(seconds=1)}, "closed"),
    ],
)
def test_a_study_that_is_not_open_takes_nothing_new_but_answers_a_retry(study, change, reason):
    student = Student(study)
    first = student.text["id"]
    student.vote()
    Study.objects.update(**change)
    assert join(study).json()["reason"] == reason
    assert (
        student.vote().status_code == student.vote([2, 3], on=first, version=1).status_code == 403
    )
    assert student.vote(on=first).json()["status"] == reason
    assert Annotator.objects.get().ballots.count() == 1


def test_students_compare_only_after_closing_and_if_the_teacher_allows(make_study):
    student = Student(make_study([make_text(ballots={"other": [1, 5]})]))
    student.vote([0, 1])
    for state, reveal in [("open", True), ("draft", True), ("closed", False)]:
        Study.objects.update(state=state, reveal=reveal)
        assert student.client.get("/api/comparison").json() == []
    Study.objects.update(reveal=True)
    (result,) = student.client.get("/api/comparison").json()
    assert (result["positions"], result["votes"][:6]) == ([0, 1], [1, 2, 0, 0, 0, 1])
