import csv
import io
import random
from itertools import combinations
from statistics import fmean

import pytest

from annotator.models import Round
from annotator.references.storing import set_reference
from annotator.rounds import changes
from annotator.students.credit import mark
from tests.annotator.helpers import Student
from tests.annotator.rosters import add_to_roster
from tests.samples import make_text

PAGE = "/studies/class/students/"


def sheet(client, name="credit.csv", **query):
    content = client.get(PAGE + name, query).content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(content)))


@pytest.mark.parametrize(
    ("picks", "reference", "quota", "expected"),
    [
        ([0, 4], [0, 4], (2, 2), (100, 20, 50)),
        ([0, 5], [3, 4, 5, 6], (2, 2), (50, 40, 0)),
        ([1, 2, 7, 8], [7], (4, 4), (100, 40, 0)),
        ([*range(8)], [2, 3], (1, 8), (40, 32, 40)),
        ([1, 2, 3], [1, 2, 3], (2, 2), (100, 30, 200 / 3)),  # not of the quota's size
    ],
)
def test_a_mark_and_its_baselines(picks, reference, quota, expected):
    assert mark(picks, reference, 10, quota) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(10))
def test_the_best_ballot_gets_100_and_the_mean_of_all_is_the_random_baseline(seed):
    rng = random.Random(seed)
    reference, quota = (
        rng.sample(range(8), rng.randint(1, 6)),
        sorted(rng.choices(range(1, 6), k=2)),
    )
    best = 0
    for size in range(quota[0], quota[1] + 1):
        marks = [mark(picks, reference, 8, quota) for picks in combinations(range(8), size)]
        assert fmean(one.match for one in marks) == pytest.approx(marks[0].random)
        assert marks[0].match == marks[0].opening
        best = max(best, *(one.match for one in marks))
    assert best == pytest.approx(100)


def test_the_sheet_has_each_rounds_ballots_and_marks_whoever_declined(make_study, signed_in, staff):
    study = make_study(consent_text="May we?")
    listed = "ID,Class,Mail\n01,Mon,One@example.org\n02,Mon,two@example.org\n03,Mon,\n04,Tue,"
    add_to_roster(study, listed)
    (monday, tuesday), (first, *others) = study.groups.all(), study.texts.order_by("number")
    set_reference(first, [0, 5], {}, version=None)
    lesson = changes.start_lesson(study, first, [monday])
    students = [Student(study, number=number) for number in ("01", "02")]
    for student, picks in zip(students, ([0, 5], [5, 6]), strict=True):
        student.consent(student is students[0])
        student.vote(picks)
    changes.reveal(lesson)
    changes.start(changes.save(Round(study=study, kind="homework", name="=Week"), others))
    changes.save(Round(study=study, kind="homework", name="Planned"), others)
    students[1].next()
    students[1].finish()

    rows = sheet(signed_in)
    assert [*rows[0]][:5] == ["student", "name", "ballots", "required", "last_ballot"]
    assert {name: [row[name] for row in rows] for name in [*rows[0]][6:]} == {
        "group": ["Mon", "Mon", "Mon", "Tue"],
        "match": ["100.0", "50.0", "", ""],
        "random": ["16.7", "16.7", "", ""],
        "opening": ["50.0", "50.0", "", ""],
        "t0 (Mon): ballots": ["1", "1", "0", ""],
        "t0 (Mon): match": ["100.0", "50.0", "", ""],
        "t0 (Mon): random": ["16.7", "16.7", "", ""],
        "t0 (Mon): opening": ["50.0", "50.0", "", ""],
        "'=Week: ballots": ["0", "2", "0", "0"],
    }
    assert [[*row.values()] for row in sheet(signed_in, "moodle.csv")][::3] == [
        ["01", "One@example.org", "1", "100.0", "1", "100.0", "0"],
        ["04", "", "0", "-", "-", "-", "0"],
    ]
    (only,) = sheet(signed_in, group=tuesday.pk)
    assert "t0 (Mon): ballots" not in only
    assert staff.get("/api/studies/class/credit").json()[1]["match"] == 50
    for student in students:
        student.consent(student is students[1])
    assert sheet(signed_in) == rows


def test_agreement_stands_beside_what_blind_picks_would_get(make_study, signed_in):
    study = make_study([make_text(ballots={"a": [0, 1], "b": [0, 5], "c": [0, 6]})])
    Student(study).vote([1, 5])
    student = signed_in.get(PAGE).context["participants"][0]
    shown = student.agreement, student.random, student.opening
    assert shown == pytest.approx((2 / 6, 6 / 36, 4 / 6))


@pytest.mark.parametrize(("count", "credited"), [(None, "1"), (1, "0")])
def test_an_earlier_ballot_does_for_homework_only_if_all_its_texts_are_due(
    study, signed_in, count, credited
):
    Student(study).vote()
    homework = Round(study=study, kind="homework", name="Week", count=count)
    changes.start(changes.save(homework, study.texts.all()))
    assert [row["Week: ballots"] for row in sheet(signed_in)] == [credited]
