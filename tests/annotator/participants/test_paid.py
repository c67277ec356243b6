import re
from dataclasses import replace

import pytest
from django.test import Client

from annotator.models import Annotator, Ballot, Study
from annotator.texts.editing import retire
from annotator.texts.exporting import EXTENSIONS
from tests.annotator.helpers import Student, export
from tests.samples import make_text

PID = "5f3a9c0e1b2d4e6f7a8b9c0d"
BACK = "https://app.prolific.com/submissions/complete?cc=C0DE1234"
CHECKS = [replace(make_text(12, seed=n), id=f"check-{n}", reference=[4, 5, 6]) for n in (8, 9)]


class Participant(Student):
    def __init__(self, study, participant=PID):
        entered = Client().post(f"/participate/{study.join_code}", {"participant": participant})
        self.token = entered.url.partition("#")[2]
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"})
        self.next()


@pytest.fixture
def paid(make_study, arrange):
    study = make_study([*(make_text(12, seed=n) for n in range(4)), *CHECKS])
    checks = {"check_texts": [text.id for text in CHECKS], "checks": 1}
    assert (
        arrange(paid="on", texts_per_student=4, completion_link=BACK, **checks).status_code == 302
    )
    study.refresh_from_db()
    return study


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        (f"PROLIFIC_PID={PID}&STUDY_ID=1&SESSION_ID=2", f"<strong>{PID}<"),
        ("hitId=1&assignmentId=2&workerId=AZ3456EXAMPLE", "<strong>AZ3456EXAMPLE<"),
        ("hitId=1&assignmentId=ASSIGNMENT_ID_NOT_AVAILABLE", "Accept the task first"),
        ("PROLIFIC_PID={{%25PROLIFIC_PID%25}}", '<input id="participant"'),
        ("", '<input id="participant"'),
    ],
)
def test_the_link_gives_the_id_or_else_it_is_asked_for(paid, query, shown):
    assert shown in Client().get(f"/join/{paid.join_code}?{query}", follow=True).text
    assert not Annotator.objects.exists()


def test_nobody_joins_without_an_id(paid):
    assert (
        Client().post("/api/join", {"code": paid.join_code}, "application/json").status_code == 403
    )
    refused = Client().post(f"/participate/{paid.join_code}", {"participant": "<b> x"})
    assert "An id has only letters" in refused.text
    assert not Annotator.objects.exists()


def test_the_id_resumes_on_any_device_and_only_finishing_gives_the_code(paid):
    first = Participant(paid)
    for done in range(4):
        second = Participant(paid, PID.upper())
        assert (second.answer["done"], second.text) == (done, first.text)
        assert "C0DE" not in str(second.answer)
        first.vote()
    assert first.answer["completion"] == {"code": "C0DE1234", "link": BACK}
    assert "C0DE" not in Client().get(f"/student/{paid.key}").text
    late = Participant(paid, "late")
    late.vote()
    Study.objects.update(state="closed")
    assert Participant(paid).answer["status"] == "completed"
    assert late.next().json()["status"] == "incomplete"
    assert (
        Client().post(f"/participate/{paid.join_code}", {"participant": "new"}).status_code == 403
    )


def test_skipping_every_text_earns_no_code(paid):
    participant = Participant(paid)
    while participant.text:
        participant.flag()
    assert (participant.answer["status"], participant.answer.get("completion")) == (
        "incomplete",
        None,
    )


def test_a_study_with_too_few_texts_still_gives_its_check_and_its_code(paid):
    retire(*paid.texts.all()[:3], retired=True)
    for number in range(4):
        participant = Participant(paid, f"p{number}")
        assert (len(participant.finish()), participant.answer["status"]) == (2, "completed")


def test_checks_are_unmarked_count_for_nothing_and_flag_who_fails(paid, signed_in, staff):
    checks = set(paid.all_texts.filter(retired=True).values_list("pk", flat=True))
    turns, shapes = set(), set()
    for number in range(12):
        participant, seen = Participant(paid, f"p{number}"), []
        while text := participant.text:
            seen.append(text["id"])
            shapes.add((frozenset(participant.answer) - {"stored", "pulse"}, frozenset(text)))
            assert participant.vote([0, 1]).status_code == 200
            if number and text["id"] in checks:  # all but the first correct it, to half right
                assert participant.client.get("/api/ballots/last").status_code == 200
                participant.vote([0, 4], on=text["id"], version=1)
        (turn,) = (turn for turn, pk in enumerate(seen) if pk in checks)
        turns.add(turn)
    assert (len(shapes), len(turns) > 1) == (1, True)
    rows = signed_in.get("/studies/class/participants/?download=participants.csv").text.split()
    assert rows[1:3] == ["p0,4,1,0,1", "p1,4,1,1,0"]
    assert not Annotator.objects.filter(excluded=True).exists()
    retire(*paid.all_texts, retired=False)
    assert staff.get("/api/studies/class/dov").json()["general"]["ballots"] == 36
    assert sum(paid.texts.values_list("taken", flat=True)) == Ballot.objects.counted().count()


def test_the_id_is_in_no_export_and_tells_nothing_of_consent(paid, signed_in):
    Study.objects.update(consent_text="May we?")
    participant = Participant(paid)
    participant.consent(True)
    participant.finish()
    for name in (name for name, ending in EXTENSIONS.items() if ending in (".jsonl", ".csv")):
        assert PID not in b"".join(export(paid, name)).decode()
    voter = signed_in.get("/studies/class/students/voters/", {"id": participant.annotator.key})
    assert (PID in voter.text, len(voter.context["rows"])) == (False, 3)

    def seen():
        page = signed_in.get("/studies/class/participants/").text
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", page)

    before = seen()
    assert participant.consent(False).json()["status"] == "completed"
    assert PID in before
    assert seen() == before


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"paid": "on"}, "Say how many texts finish"),
        ({"completion_link": "javascript:alert(1)"}, "Enter a valid URL"),
        ({"texts_per_student": 3, "checks": 1}, "Tick at least as many"),
        ({"texts_per_student": 1, "checks": 1, "check_texts": ["check-8"]}, "no other text"),
    ],
)
def test_settings_that_cannot_work_are_refused(paid, arrange, fields, message):
    assert message in arrange(**fields).text
    assert Study.objects.get().procedure == paid.procedure


def test_a_link_that_is_pasted_later_replaces_the_code(paid, arrange):
    arrange(paid="on", texts_per_student=4, completion_code="OLD", completion_link=BACK)
    assert Study.objects.get().procedure["completion_code"] == "C0DE1234"


def test_a_text_that_is_no_longer_a_check_is_on_offer_again(paid, arrange):
    arrange()
    assert paid.texts.count() == 6
