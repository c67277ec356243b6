import pytest

from annotator.models import Ballot, Round, Sentence, Study, SystemScores
from annotator.models.corpus import load_whole_texts
from annotator.references.storing import set_reference
from annotator.rounds import changes
from annotator.studies import copying
from annotator.texts.editing import retire
from tests.annotator import pressing
from tests.annotator.helpers import Student, work
from tests.annotator.rosters import add_to_roster
from tests.samples import make_text, voted_texts


def contents(study):
    return [
        (
            row.retired,
            row.fold,
            text.id,
            text.genre,
            text.paragraphs,
            text.reference_notes,
            text.system_scores,
        )
        for row, text in load_whole_texts(study.all_texts)
    ]


def test_a_copy_has_the_course_but_no_people_and_can_be_taught(make_study, signed_in, monkeypatch):
    monkeypatch.setattr(copying, "ROWS_A_WRITE", 100)
    texts = [make_text(seed=99, genre="other"), *voted_texts(4)]
    study = make_study(texts, instructions="Read.", quota_kind="count", quota_count=2)
    first, second, third, *_others = study.texts.order_by("number")
    signed_in.post(f"/studies/class/texts/{first.pk}/edit/", {"change": "merge:0", "version": 0})
    set_reference(first, [3], {3: "Why"}, version=None)
    SystemScores.objects.create(text=second, system="mine", scores=[0] * second.length)
    add_to_roster(study, "ID,Class\n1001,Monday")
    lesson = changes.start_lesson(study, first, study.groups.all())
    Student(study, number="1001").vote()
    changes.reveal(lesson)
    changes.start(changes.save(Round(study=study, kind="homework", count=1), [second, third]))
    retire(third, retired=True)
    before = contents(study), Ballot.objects.count()

    asked = signed_in.post("/studies/class/copy/")
    assert "Another study has this name" in pressing.agree(signed_in, asked, name="class").text
    assert "Add the new class list" in pressing.agree(signed_in, asked, name="next").text

    copy = Study.objects.get(name="next")
    assert (contents(study), Ballot.objects.count()) == before
    assert contents(copy) == before[0]
    assert (copy.state, copy.instructions, copy.annotators.count()) == ("draft", "Read.", 0)
    assert copy.groups.get().join_code != study.groups.get().join_code
    _first, lesson, homework = copy.rounds.all()
    assert (lesson.status, lesson.groups.get()) == ("planned", copy.groups.get())
    assert (homework.status, homework.count, len(changes.listed(homework))) == ("planned", 1, 2)
    add_to_roster(copy, "ID,Class\n2001,Monday")
    changes.start(lesson)
    student = Student(copy, number="2001")
    assert student.text["id"] == copy.texts.get(key=first.key).pk
    assert student.vote().status_code == 200


def test_the_api_copies_once_and_the_copy_is_ranked(study, staff):
    answers = [
        staff.post("/api/studies/class/copies", {"name": name}, "application/json")
        for name in ("next", "next", "a/b")
    ]
    assert [answer.status_code for answer in answers] == [200, 409, 422]
    work()
    assert staff.get("/api/studies/next/dov").json()["general"]["current"]


def test_a_copy_does_not_reuse_the_completion_code(make_study, admin_user):
    ending = {"completion_code": "C0DE", "completion_link": "https://example.org/done?cc=C0DE"}
    study = make_study(voted_texts(1), procedure={"paid": True, **ending})
    copied = copying.copy_study(study, "next", admin_user).procedure
    assert (copied["paid"], copied["completion_link"]) == (True, "")
    assert copied["completion_code"] not in ("", "C0DE")


def test_a_copy_that_fails_leaves_nothing(study, admin_user, monkeypatch):
    monkeypatch.setattr(copying, "_copy_rounds", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        copying.copy_study(study, "next", admin_user)
    assert (Study.objects.count(), Sentence.objects.count()) == (1, 36)
