import pytest
from django.test import Client
from django.utils import timezone

from annotator.db import sql
from annotator.models import Annotator, Ballot, Genre, Vote
from tests.annotator.helpers import Student
from tests.samples import make_text, voted_texts


def stored():
    return sorted(Vote.objects.values_list("position", flat=True)), Genre.objects.get().revision


@pytest.mark.parametrize(("length", "picks"), [(1, 1), (10, 1), (11, 2), (30, 3), (70, 7)])
def test_the_quota_is_a_tenth_rounded_up(make_study, length, picks):
    text = Student(make_study([make_text(length)])).text
    assert (text["min_picks"], text["max_picks"]) == (picks, picks)
    assert text["paragraphs"] == make_text(length).paragraphs


def test_a_ballot_is_stored_raises_the_revision_and_brings_the_next_text(study):
    student = Student(study)
    first, (_, revision) = student.text["id"], stored()
    assert student.vote([7, 0]).status_code == 200
    assert stored() == ([0, 7], revision + 1)
    assert student.text["id"] != first
    assert student.answer["done"] == 1


@pytest.mark.parametrize(
    ("positions", "cause"),
    [
        ([0], "must be 2, not 1"),
        ([], "must be 2, not 0"),
        ([0, 1, 2], "must be 2, not 3"),
        ([0, 12], "from 0 to 11"),
        ([-1, 0], "from 0 to 11"),
        ([0, 10**30], "from 0 to 11"),
        ([3, 3], "only once"),
        ([True, 0], "valid integer"),
        (["1", 0], "valid integer"),
        ([1.5, 0], "valid integer"),
        (None, "valid list"),
    ],
)
def test_a_wrong_ballot_is_refused_and_stores_nothing(study, positions, cause):
    student, before = Student(study), stored()
    response = student.vote(positions)
    assert response.status_code == 422
    assert cause in response.text
    assert stored() == before
    assert not Ballot.objects.exists()
    assert student.vote([0, 1]).status_code == 200


@pytest.mark.parametrize(
    "body", [b"", b"{", b"\xff", b"[]", b"[" * 100_000, b" " * 30_000_000], ids=len
)
def test_a_body_that_is_no_ballot_is_refused(study, body):
    student = Student(study)
    response = student.client.put(f"/api/ballots/{student.text['id']}", body, "application/json")
    assert response.status_code in (400, 413, 422)


def test_a_text_that_was_not_handed_out_is_refused(study, make_study):
    student, neighbour, stranger = Student(study), Student(study), Student(make_study(name="other"))
    for text_id in (neighbour.text["id"], stranger.text["id"], 10**30):
        assert student.vote(on=text_id).status_code == 404
    assert not Ballot.objects.exists()


def test_only_a_higher_version_replaces_a_ballot(study):
    student = Student(study)
    text_id = student.text["id"]
    student.vote([0, 1])
    following, (_, revision) = student.text, stored()
    student.vote([2, 3], on=text_id)
    assert stored() == ([0, 1], revision)
    student.vote([4, 5], on=text_id, version=2)
    student.vote([6, 7], on=text_id, version=1)
    assert stored() == ([4, 5], revision + 1)
    assert student.vote([8], on=text_id, version=3).status_code == 422
    assert stored() == ([4, 5], revision + 1)
    assert (Ballot.objects.count(), student.text) == (1, following)


def test_students_are_told_nothing_of_other_votes(make_study):
    study = make_study(voted_texts(2, voters=3, abstract="Hint.", extra={"gold": [2]}))
    shown = {"id", "title", "paragraphs", "min_picks", "max_picks", "language", "headings", "gap"}
    assert set(Student(study).text) == shown | {"version", "direction"}


@pytest.mark.parametrize("header", [{}, {"Authorization": "Bearer wrong"}])
def test_voting_needs_a_students_token(study, header):
    assert Client(headers=header).get("/api/next").status_code == 401


@pytest.mark.parametrize("code", ["NOSUCH99", "", "\0", "\ud800"])
def test_an_unknown_code_is_refused(study, client, code):
    assert client.post("/api/join", {"code": code}, "application/json").status_code == 404


def test_a_code_may_be_typed_loosely(study, client):
    wide = "".join(chr(ord(character) + 0xFEE0) for character in study.join_code.lower())
    response = client.get("/join/", {"code": f" {wide[:4]}　{wide[4:]}"})
    assert response.url == f"/join/{study.join_code}"


def test_opening_the_link_takes_no_place(study, client):
    assert client.get(f"/join/{study.join_code}").status_code == 200
    assert not Annotator.objects.exists()


def test_a_column_that_voting_does_not_name_gets_its_default(study):
    student = Student(study)
    sql.insert(Ballot, annotator_id=student.annotator.pk, text_id=student.text["id"])
    ballot = Ballot.objects.get()
    assert (ballot.state, ballot.excluded, ballot.seconds) == ("counted", False, None)
    assert ballot.created.date() == timezone.now().date()


def test_a_ballot_of_many_wrong_values_gets_a_short_answer(study):
    answer = Student(study).vote(["x"] * 5000)
    assert (answer.status_code, len(answer.content) < 1000) == (422, True)
