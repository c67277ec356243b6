import io
from datetime import timedelta

import openpyxl
import pytest
from django.db.models import F
from django.test import Client

from annotator.models import Annotator, Ballot, Lease, Withdrawal
from tests.annotator.helpers import Student
from tests.annotator.pressing import agree, undo
from tests.samples import make_text

PAGE = "/studies/class/students/"


@pytest.fixture
def study(make_study):
    """Two places in all."""
    return make_study([make_text(seed=1), make_text(seed=2)], ballots_per_text=1)


def join(study, **details):
    return Client().post("/api/join", {"code": study.join_code, **details}, "application/json")


def test_students_are_searched_and_filtered(study, signed_in):
    stranger = Student(study)
    signed_in.post(f"{PAGE}roster/", {"roster": "b27-001 Yamada\nb27-002 Smith\nc27-003 Lee"})
    Student(study, number="b27-002").vote()

    def listed(**query):
        return [str(p.annotator) for p in signed_in.get(PAGE, query).context["participants"]]

    assert listed(search="Ｂ２７") == ["b27-001", "b27-002"]
    assert listed(search="smi") == listed(show="rushing") == ["b27-002"]
    assert listed(search="b27", show="absent") == ["b27-001"]
    only = [stranger.answer["student"]]
    assert listed(show="idle") == listed(show="anonymous") == listed(search=only[0][:8]) == only


def test_held_texts_are_released_together_and_a_late_ballot_still_counts(study, signed_in):
    holders, waiting = [Student(study), Student(study)], Student(study)
    assert waiting.answer["status"] == "waiting"
    signed_in.post(f"{PAGE}change/", {"change": "release", "all": "on", "show": "idle"})
    assert len(waiting.next() and waiting.finish()) == 2
    assert holders[0].vote().status_code == 200


def test_erasing_together_asks_first_and_takes_only_those_who_were_shown(study, signed_in):
    honest = Student(study)
    honest.vote()
    for _ in range(30):
        join(study)
    asked = signed_in.post(f"{PAGE}change/", {"change": "erase", "all": "on", "show": "idle"})
    assert ("Erase 30 people?" in asked.text, Annotator.objects.count()) == (True, 31)
    late = Student(study)
    for _ in range(2):
        signed_in.post(f"{PAGE}change/", asked.context["fields"])
    assert set(Annotator.objects.all()) == {honest.annotator, late.annotator}
    assert Withdrawal.objects.count() == 30


def test_a_selection_is_excluded_together_and_stays_within_its_study(study, make_study, signed_in):
    students = [Student(study), Student(study), Student(make_study(name="other"))]
    for student in students:
        student.vote()
    ids = [student.annotator.pk for student in students]
    signed_in.post(f"{PAGE}change/", {"change": "exclude", "student": ids})
    states = Ballot.objects.order_by("pk").values_list("state", flat=True)
    assert list(states) == ["excluded", "excluded", "counted"]


def test_undoing_an_exclusion_leaves_out_who_was_excluded_before(study, signed_in):
    earlier, _later = Student(study), Student(study)
    earlier.row.update(excluded=True)
    undo(signed_in, signed_in.post(f"{PAGE}change/", {"change": "exclude", "all": ""}, follow=True))
    assert Annotator.objects.get(excluded=True) == earlier.annotator


def test_whoever_took_a_number_earns_no_credit(study, signed_in):
    signed_in.post(f"{PAGE}roster/", {"roster": "1001 One"})
    impostor = Student(study, number="1001")
    impostor.finish()
    asked = signed_in.post(f"{PAGE}{impostor.annotator.pk}/reset/", {"change": "reassign"})
    assert impostor.next().status_code == 200
    for _ in range(2):
        page = agree(signed_in, asked)
    assert (page.text.count("Took this number"), Annotator.objects.count()) == (1, 2)
    assert signed_in.get(f"{PAGE}credit.csv").text.splitlines()[1:] == ["1001,One,0,,"]


def test_a_teacher_sees_who_signed_out_and_can_lock_their_number(study, signed_in):
    signed_in.post(f"{PAGE}roster/", {"roster": "1001\n1002"})
    student, _other = (Student(study, number=number) for number in ("1001", "1002"))
    student.client.post("/api/signout")
    page, listed = f"{PAGE}{student.annotator.pk}/", signed_in.get(f"{PAGE}?show=signed-out")
    assert [row.annotator.number for row in listed.context["participants"]] == ["1001"]
    assert '"badge">Signed out' in listed.text
    assert "Lock the number" in signed_in.get(page).text
    locked = signed_in.post(f"{page}reset/", {"change": "lock", "back": page}, follow=True)
    assert join(study, number="1001").status_code == 409
    assert student.next().status_code == 200
    undo(signed_in, locked)
    assert join(study, number="1001").status_code == 200


def test_stopping_joins_shuts_out_only_newcomers(study, signed_in):
    student = Student(study)
    signed_in.post(f"{PAGE}admission/", {"change": "stop"})
    assert join(study).json()["reason"] == "locked"
    assert join(study, token=student.token).status_code == student.vote().status_code == 200
    signed_in.post(f"{PAGE}admission/", {"change": "allow"})
    assert join(study).status_code == 200


def test_a_shorter_holding_time_applies_to_texts_already_held(study, save):
    Student(study)
    Lease.objects.update(held_until=F("held_until") - timedelta(minutes=5))
    Student(study)
    save(lease_minutes=2)
    assert [Student(study).answer["status"] for _ in range(2)] == ["voting", "waiting"]


def test_a_class_list_added_later_asks_anonymous_voters_for_their_number(study, signed_in):
    student = Student(study)
    student.vote()
    held = student.text["id"]
    signed_in.post(f"{PAGE}roster/", {"roster": "1001 One"})
    assert student.vote().status_code == 403
    assert (student.next().json()["status"], student.text) == ("number", None)
    assert study.texts.get(pk=held).taken == 0

    def claim(number):
        return student.client.post("/api/number", {"number": number}, "application/json")

    assert claim("1002").status_code == 404
    for _ in range(2):
        work = claim("1001").json()
        assert (work["student"], work["done"], work["text"]["id"]) == ("1001", 1, held)
    assert Annotator.objects.get().name == "One"


def test_an_anonymous_device_can_take_over_a_number_that_was_reset(study, signed_in):
    spare = Student(study)
    signed_in.post(f"{PAGE}roster/", {"roster": "1001 One"})
    first = Student(study, number="1001")
    first.finish()
    signed_in.post(f"{PAGE}{first.annotator.pk}/reset/", {"change": "reset"})
    work = spare.client.post("/api/number", {"number": "1001"}, "application/json").json()
    assert (work["student"], work["done"]) == ("1001", 2)


def test_the_credit_workbook_keeps_student_numbers_as_text(study, signed_in):
    signed_in.post(f"{PAGE}roster/", {"roster": "0012345,=1+1\n21E104,名前"})
    Student(study, number="21e104").vote()
    page = signed_in.get(PAGE).text
    assert page.index("credit.xlsx") < page.index("credit.csv")
    sheet = openpyxl.load_workbook(io.BytesIO(signed_in.get(f"{PAGE}credit.xlsx").content)).active
    assert [row[:3] for row in sheet.values][1:] == [("0012345", "=1+1", 0), ("21E104", "名前", 1)]
    assert sheet["B2"].data_type == "s"


def test_a_students_ballots_come_by_pages_with_their_agreement(make_study, signed_in, monkeypatch):
    monkeypatch.setattr("annotator.students.views.PAGE", 2)
    others = {"b": [0, 5], "c": [1, 2]}
    picks = [[0, 5], [], [1, 5]]
    texts = [make_text(10, seed=n, ballots={"a": own, **others}) for n, own in enumerate(picks)]
    person = make_study(texts, "paged").annotators.get(key="a")
    pages = [signed_in.get(f"/studies/paged/students/{person.pk}/?page={n}") for n in (1, 2)]
    shown = [[(b.agreement, b.opening, b.random) for b, _ in p.context["rows"]] for p in pages]
    assert shown == [[(0.5, 0.5, 0.2), (None, None, None)], [(0.5, 0.5, 0.2)]]
    assert 'href="?page=2"' in pages[0].text
