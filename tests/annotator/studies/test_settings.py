import csv
import json
from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import User

from annotator.models import Annotator, Ballot, Genre, Sentence, Study, Vote
from annotator.students import moderation
from annotator.students.participation import participants
from annotator.students.withdrawal import withdraw
from annotator.texts.editing import retire
from tests.annotator.helpers import Student, export_lines
from tests.annotator.pressing import agree, undo
from tests.annotator.rosters import add_to_roster
from tests.samples import make_text


def ballots(study):
    return [list(json.loads(line)["ballots"].values()) for line in export_lines(study)]


@pytest.mark.parametrize(
    ("settings", "quota"),
    [
        ({"quota_percent": 25}, (3, 3)),
        ({"quota_kind": "count", "quota_count": 5}, (5, 5)),
        ({"quota_kind": "count", "quota_count": 50}, (12, 12)),
        ({"quota_kind": "range", "quota_min": 1, "quota_max": 20}, (1, 12)),
    ],
)
def test_the_quota_is_a_share_a_count_or_a_range(study, save, settings, quota):
    save(**settings)
    text = Student(study).text
    assert (text["min_picks"], text["max_picks"]) == quota


def test_the_first_students_ballot_freezes_the_quota(make_study, save):
    study = make_study([make_text(seed=n, ballots={"imported": [0]}) for n in range(2)])
    save(quota_percent=20)
    Student(study).vote([0, 1, 2])
    save(quota_percent=50, instructions="Read slowly.")
    answer = Student(study).answer
    assert (answer["text"]["max_picks"], answer["instructions"]) == (3, "Read slowly.")


@pytest.mark.parametrize(
    "wrong",
    [
        {"quota_kind": "range", "quota_min": 5, "quota_max": 2},
        {"quota_percent": 0},
        {"ballots_per_text": 10**20},
        {"time_zone": "../etc"},
        {"name": "a/b"},
        {"lease_minutes": "nan"},
        {"closes_at": "2020-01-10T09:00"},
        {"closes_at": "9999-12-31T23:59", "time_zone": "America/New_York"},
    ],
)
def test_wrong_settings_save_nothing(study, save, wrong):
    assert "Nothing was saved" in save(instructions="New", state="closed", **wrong).text
    assert Study.objects.values_list("instructions", "state").get() == ("", "open")


def test_the_closing_time_is_in_the_teachers_zone(study, save, signed_in):
    save(closes_at="2099-01-10T09:00", time_zone="Asia/Tokyo")
    assert Study.objects.get().closes_at == datetime(2099, 1, 10, tzinfo=UTC)
    assert 'value="2099-01-10T09:00"' in signed_in.get("/studies/class/settings/").text


def test_excluding_is_reversible_reopens_places_and_retrains(make_study):
    study = make_study([make_text(seed=1), make_text(seed=2)], ballots_per_text=1)
    student = Student(study)
    student.finish()
    revision = Genre.objects.get().revision
    moderation.exclude_ballot(Ballot.objects.earliest("pk"), excluded=True)
    assert ballots(study) == [[], [[0, 1]]]
    moderation.exclude(student.row, excluded=True)
    assert [text.taken for text in study.texts.all()] == [0, 0]
    moderation.exclude(student.row, excluded=False)
    assert ballots(study) == [[], [[0, 1]]]
    assert Genre.objects.get().revision == revision + 3
    assert len(Student(study).finish()) == 1


def test_withdrawal_erases_a_participant(study):
    student = Student(study)
    student.vote()
    withdraw(student.row)
    assert (Annotator.objects.count(), Vote.objects.count()) == (0, 0)
    assert ([t.taken for t in study.texts.all()], Genre.objects.get().revision) == ([0, 0, 0], 3)
    assert student.next().status_code == 401


def test_a_retired_text_leaves_voting_and_results_until_it_is_restored(study, staff):
    Student(study).vote([3, 4])
    text = study.texts.earliest("number")
    retire(text, retired=True)
    assert ballots(study) == [[], []]
    assert not any(staff.get("/api/studies/class/dov").json()["general"]["votes"])
    assert text.pk not in Student(study).finish()
    retire(text, retired=False)
    assert ballots(study)[0] == [[3, 4]]


def test_rushing_and_picking_the_top_are_flagged_but_still_count(study):
    hasty, careful = Student(study), Student(study)
    hasty.finish()
    while careful.text:
        careful.vote([1, 7])
    careful.annotator.ballots.update(seconds=60)
    found = participants([hasty.annotator, careful.annotator])
    assert [(p.rushing, p.always_top, p.agreement) for p in found] == [
        (True, True, 0.5),
        (False, False, 0.5),
    ]
    assert Ballot.objects.counted().count() == 6


def test_the_credit_list_holds_absentees_and_keeps_names_as_text(study, signed_in):
    add_to_roster(study, "1001,=SUM(A1)\n1002,名前")
    Student(study, number="1002").vote()
    content = signed_in.get("/studies/class/students/credit.csv").content
    rows = list(csv.reader(content.decode("utf-8-sig").splitlines()))
    assert [row[:3] for row in rows[1:]] == [["1001", "'=SUM(A1)", "0"], ["1002", "名前", "1"]]


def test_a_study_is_transferred_and_deleted_by_name(study, make_study, signed_in):
    make_study(name="other")
    Student(study).vote()
    heir = User.objects.create_user("heir")
    Study.objects.update(owner=(former := User.objects.create_user("former")))
    asked = signed_in.post("/studies/class/share/", {"username": "heir", "change": "transfer"})
    assert Study.objects.get(name="class").owner == former
    agree(signed_in, asked)
    asked = signed_in.post("/studies/class/delete/")
    assert "texts (3), retired texts (0) and ballots (1)" in asked.text
    assert "type its name exactly" in agree(signed_in, asked, name="wrong").text
    assert (Study.objects.get(name="class").owner, study.members.get()) == (heir, former)
    agree(signed_in, asked, name="class")
    assert (Study.objects.get().name, Sentence.objects.count()) == ("other", 36)


@pytest.mark.parametrize("seconds", [1, 45, 100, 1800])
def test_saving_keeps_a_holding_time_and_a_past_closing_time(study, save, seconds):
    past = datetime(2020, 1, 10, 9, tzinfo=UTC)
    Study.objects.update(lease_seconds=seconds, closes_at=past)
    save(instructions="New", closes_at="2020-01-10T09:00")
    stored = Study.objects.values_list("instructions", "lease_seconds", "closes_at").get()
    assert stored == ("New", seconds, past)


def test_opening_after_the_closing_time_asks_first(study, save, signed_in):
    Study.objects.update(closes_at=datetime(2020, 1, 10, tzinfo=UTC), time_zone="Asia/Tokyo")
    asked = save(name="renamed", closes_at="2020-01-10T09:00", state="open")
    assert "2020-01-10 09:00 JST" in asked.text
    assert asked.context["fields"]["back"] == "/studies/renamed/settings/"
    assert not Study.objects.get().is_open
    assert "is removed" in agree(signed_in, asked).text
    assert Study.objects.get().is_open


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("state/", {"state": "closed"}),
        ("state/", {"state": "draft"}),
        ("students/admission/", {"change": "stop"}),
        ("students/admission/", {"change": "anyone"}),
        ("share/", {"change": "remove", "username": "member"}),
        ("share/", {"change": "add", "username": "other"}),
    ],
)
def test_a_change_to_the_study_can_be_undone(study, signed_in, path, fields):
    def stored():
        return Study.objects.values().get(), list(study.members.all())

    Study.objects.update(uses_roster=True)
    study.members.add(User.objects.create_user("member"))
    User.objects.create_user("other")
    before = stored()
    page = signed_in.post(f"/studies/class/{path}", fields, follow=True)
    assert stored() != before
    undo(signed_in, page)
    assert stored() == before


@pytest.mark.parametrize("back", ["//elsewhere.test/", "/\\elsewhere.test", "javascript:1", "//["])
def test_a_question_leads_back_only_to_this_site(study, signed_in, back):
    assert signed_in.post("/studies/class/code/", {"back": back}).context["fields"]["back"] == "/"


@pytest.mark.parametrize(("sent", "zone"), [("Asia/Tokyo", "Asia/Tokyo"), ("Mars/Base", "UTC")])
def test_a_new_study_takes_the_browsers_time_zone(signed_in, sent, zone):
    signed_in.post("/studies/", {"name": "new", "time_zone": sent})
    assert str(Study.objects.get(name="new").zone) == zone
