"""Lessons and their reveal, through the API."""

import pytest
from django.utils import timezone

from annotator.models import Ballot, Reference, Study
from annotator.students.moderation import exclude
from annotator.studies.changes import change_settings
from tests.annotator.helpers import Student
from tests.samples import make_text, voted_texts


def compared(student):
    return student.client.get("/api/comparison").json()


def test_a_lesson_goes_first_however_full_its_text_is_and_the_begun_text_comes_back(
    make_study, post
):
    study = make_study(voted_texts(3, voters=6))
    busy = Student(study)
    begun = busy.text
    text = study.texts.exclude(pk=begun["id"]).first()
    lesson = post(texts=[text.pk], lesson=True)["id"]
    assert post(texts=[text.pk], lesson=True)["id"] == lesson  # a double click
    busy.next()
    for student in [busy, *(Student(study) for _ in range(3))]:
        assert (student.text["id"], student.answer["round"]["lesson"]) == (text.pk, True)
        student.vote(list(range(student.text["min_picks"])))
    assert busy.text == begun
    assert Ballot.objects.filter(round=lesson).count() == 4
    post(f"/{lesson}/reveal")
    (result,) = compared(busy)
    assert (result["ballots"], result["votes"][0]) == (4, 4)  # the imported six are not the class


def test_a_reveal_shows_a_group_its_own_votes_and_the_reference(study, ids, groups, post):
    Reference.objects.create(text_id=ids[2], positions=[1, 5], notes={"5": "The point"})
    lessons = [post(texts=[ids[2]], lesson=True, groups=[g.name])["id"] for g in groups]
    first, second, tuesday = Student(groups[0]), Student(groups[0]), Student(groups[1])
    assert Student(study).text["id"] != ids[2]
    for student, picks in [(first, [0, 1]), (second, [1, 2]), (tuesday, [7, 8])]:
        student.vote(picks)
    post(f"/{lessons[0]}/reveal")
    (result,) = compared(first)
    assert (result["positions"], result["ballots"]) == ([0, 1], 2)
    assert result["votes"] == [1, 2, 1] + [0] * 9
    assert (result["reference"], result["notes"]) == ([1, 5], {"5": "The point"})
    assert first.client.get("/api/next?seen=0").json()["comparison"] == [result]
    assert "comparison" not in first.client.get(f"/api/next?seen={lessons[0]}").json()
    assert compared(tuesday) == []
    assert tuesday.vote([8, 9], on=ids[2], version=1).json()["stored"] == [8, 9]
    assert first.vote([8, 9], on=ids[2], version=1).json()["reason"] == "revealed"
    assert first.vote([0, 1], on=ids[2]).status_code == 200  # a retry of what was stored

    exclude(second.row, excluded=True)
    assert compared(first)[0]["ballots"] == 1


def test_a_reveal_follows_a_student_to_another_group_and_outlasts_theirs(study, ids, groups, post):
    monday = post(texts=[ids[0]], lesson=True, groups=["Monday"])["id"]
    mover = Student(groups[0])
    post(f"/{monday}/reveal")
    late = Student(groups[0])
    groups[0].delete()
    study.annotators.update(group=groups[1])
    post(texts=[ids[0]], lesson=True, groups=["Tuesday"])
    assert mover.vote(on=ids[0]).json()["reason"] == "revealed"
    for student in (mover, late):
        assert student.next().json()["text"]["id"] != ids[0]
        assert len(compared(student)) == 1
    assert Student(groups[1]).text["id"] == ids[0]
    assert compared(Student(study)) == []


def test_a_reveal_stays_with_a_student_who_later_gives_their_number(study, ids, groups, post):
    student = Student(groups[0])
    post(f"/{post(texts=[ids[0]], lesson=True, groups=['Monday'])['id']}/reveal")
    listed = study.annotators.create(number="7", number_key="7", is_student=True, group=groups[1])
    listed.ballots.create(text_id=ids[1])
    change_settings(study, uses_roster=True)
    post(texts=[ids[0]], lesson=True, groups=["Tuesday"])
    work = student.client.post("/api/number", {"number": "7"}, "application/json").json()
    assert (student.annotator, work["text"]["id"]) == (listed, ids[2])


def test_a_groups_link_sets_the_group_of_those_who_have_none(study, groups, client):
    assert 'data-group="true"' in client.get(f"/join/{groups[0].join_code.lower()}").text
    student = Student(study)
    for group, elsewhere in zip(groups, [False, True], strict=True):
        assert Student(group, token=student.token).answer["in_another_group"] == elsewhere
        assert student.annotator.group == groups[0]
    assert study.annotators.count() == 1


@pytest.mark.parametrize(
    "before", [{"state": "draft"}, {"state": "closed"}, {"closes_at": timezone.now()}]
)
def test_a_lesson_opens_its_study_for_its_own_text_alone(study, ids, post, before):
    Study.objects.update(**before)
    post(texts=[ids[1]], lesson=True)
    student = Student(study)
    assert student.finish() == [ids[1]]
    assert (student.answer["status"], student.answer["in_lesson"]) == ("finished", True)


def test_the_next_lesson_ends_the_last_which_can_be_started_again(study, ids, post, staff):
    first = post(texts=[ids[0]], lesson=True)["id"]
    slow = Student(study)
    post(texts=[ids[1]], lesson=True)
    assert slow.vote().json()["reason"] == "ended"
    listed = staff.get("/api/studies/class/rounds").json()
    assert [round["status"] for round in listed] == ["open", "closed", "open"]
    assert post(texts=[ids[0]], lesson=True)["id"] == first
    assert slow.vote().status_code == 200


def test_a_ballot_on_a_text_held_before_its_lesson_is_cast_in_the_lesson(study, post):
    student = Student(study)
    lesson = post(texts=[student.text["id"]], lesson=True)["id"]
    student.vote()
    assert Ballot.objects.get().round_id == lesson


def test_a_ballot_that_the_closed_study_compared_cannot_change_once_it_reopens(study):
    student = Student(study)
    voted = student.text["id"]
    student.vote()
    change_settings(study, state="closed", reveal=True)
    assert len(compared(student)) == 1
    change_settings(study, state="open")
    assert student.vote([2, 3], on=voted, version=1).json()["reason"] == "revealed"
    assert student.vote().status_code == 200


def test_the_pulse_changes_with_the_rounds_and_not_with_each_ballot(study, ids, post, client):
    def pulse():
        return client.get(f"/api/pulse/{study.key}").json()

    student, before = Student(study), pulse()
    assert before["rounds"] == student.answer["pulse"]
    student.vote()
    assert pulse()["rounds"] == before["rounds"]
    assert pulse()["activity"] != before["activity"]
    lesson = post(texts=[ids[2]], lesson=True)["id"]
    started = pulse()["rounds"]
    post(f"/{lesson}/reveal")
    assert len({before["rounds"], started, pulse()["rounds"]}) == 3


def test_a_round_that_cannot_be_is_refused_and_leaves_nothing(study, ids, post, make_study):
    foreign = make_study(name="other").texts.first().pk
    past, future = "2020-01-01T00:00Z", "2099-01-01T00:00Z"
    for body in [
        {"texts": []},
        {"texts": [foreign]},
        {"texts": ids, "lesson": True},
        {"texts": ids, "count": 4},
        {"texts": ids, "groups": ["Nobody"]},
        {"texts": ids, "group": "Monday"},
        {"texts": ids, "closes_at": past},
        {"texts": ids, "closes_at": "2099-01-01T00:00"},
        {"texts": ids, "closes_at": "9999-12-31T23:59-10:00"},
        {"texts": ids, "opens_at": future, "closes_at": future},
    ]:
        post(status=422, **body)
    assert study.rounds.count() == 1


def test_the_first_round_shows_a_student_their_own_groups_votes(make_study):
    study = make_study([make_text(ballots={"imported": [7]})])
    students = [Student(study.groups.create(name=name)) for name in ("Monday", "Tuesday")]
    for student, picks in zip(students, ([0, 1], [2, 3]), strict=True):
        student.vote(picks)
    change_settings(study, state="closed", reveal=True)
    for (shown,) in map(compared, students):
        assert [at for at, votes in enumerate(shown["votes"]) if votes] == shown["positions"]
        assert shown["ballots"] == 1
