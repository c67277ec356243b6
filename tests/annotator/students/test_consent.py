import re

import pytest

from annotator.models import Genre, Study
from tests.annotator import pressing
from tests.annotator.helpers import Student, export_lines
from tests.samples import make_text


def counted(staff):
    return staff.get("/api/studies/class/dov").json()["general"]["ballots"]


def taken(study):
    return sum(text.taken for text in study.texts.all())


def test_an_earlier_ballot_counts_only_once_its_student_agrees(make_study, save, staff):
    study = make_study([make_text(ballots={"imported": [3]})])
    student = Student(study)
    student.vote()
    revision = Genre.objects.get().revision
    save(consent_text="May we?")
    assert (counted(staff), taken(study)) == (1, 1)
    assert student.annotator.key not in export_lines(study)[0]
    assert Genre.objects.get().revision > revision
    student.next()
    student.consent(True)
    assert (counted(staff), taken(study)) == (2, 2)


def test_removing_the_consent_text_does_not_bring_back_who_declined(study, save, staff):
    silent, declining = Student(study), Student(study)
    silent.vote()
    declining.vote()
    save(consent_text="May we?")
    declining.next()
    declining.consent(False)
    save(consent_text="")
    assert counted(staff) == 1
    declining.next()
    assert declining.vote().status_code == 200
    assert counted(staff) == 1
    assert declining.annotator.key not in "".join(export_lines(study))


def test_a_student_sees_and_changes_their_answer_even_after_closing(make_study, staff):
    study = make_study(consent_text="May we?")
    student = Student(study)
    student.consent(True)
    student.finish()
    Study.objects.update(state="closed")
    for agree, ballots in [(False, 0), (False, 0), (True, 3)]:
        assert student.consent(agree).json()["consented"] is agree
        assert student.client.get("/api/consent").json() == {"wording": "May we?", "agree": agree}
        assert (counted(staff), taken(study)) == (ballots, ballots)


def test_a_student_who_declines_earns_credit_and_enters_nothing_else(make_study, staff, signed_in):
    study = make_study(consent_text="May we?", ballots_per_text=1, texts_per_student=3)
    before = list(export_lines(study)), staff.get("/api/studies/class/dov").json()
    student = Student(study)
    student.consent(False)
    assert len(student.finish()) == 3
    for change in ("exclude", "include"):
        chosen = {"change": change, "student": student.annotator.pk}
        signed_in.post("/studies/class/students/change/", chosen)
    assert (list(export_lines(study)), staff.get("/api/studies/class/dov").json()) == before
    assert (taken(study), Genre.objects.get().revision) == (0, 1)
    credit = signed_in.get("/studies/class/students/credit.csv").text
    assert f"{student.answer['student']},,3,3," in credit


@pytest.mark.parametrize("listed", [False, True])
def test_the_teachers_pages_are_the_same_whoever_declined(make_study, signed_in, listed):
    study = make_study(
        [make_text(seed=n, ballots={"a": [0, 5]}) for n in range(3)], consent_text="?"
    )
    if listed:
        signed_in.post(
            "/studies/class/students/roster/", {"roster": "1001 One\n1002 Two"}, follow=True
        )
    students = [Student(study, number=number) for number in ("1001", "1002")]
    for student, agree in zip(students, (True, False), strict=True):
        student.consent(agree)
        student.finish()

    def seen():
        paths = ["", "credit.csv", *(f"{student.annotator.pk}/" for student in students)]
        pages = "".join(signed_in.get(f"/studies/class/students/{path}").text for path in paths)
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", pages)

    before = seen()
    for student, agree in zip(students, (False, True), strict=True):
        student.consent(agree)
    assert seen() == before
    key = students[1].annotator.key
    assert key in export_lines(study)[0]
    assert key not in before
    assert not signed_in.get("/studies/class/students/", {"search": key}).context["participants"]


def test_the_ballots_of_those_who_agreed_can_be_excluded_without_a_name(make_study, signed_in):
    study = make_study(consent_text="May we?")
    signed_in.post("/studies/class/students/roster/", {"roster": "AB1001 Someone\nAB1002 Another"})
    agreeing, declining = Student(study, number="AB1001"), Student(study, number="AB1002")
    for student in (agreeing, declining):
        student.consent(student is agreeing)
        student.vote()
    voters = "/studies/class/students/voters/"
    assert [p.annotator for p in signed_in.get(voters).context["participants"]] == [
        agreeing.annotator
    ]
    assert signed_in.get(voters, {"id": declining.annotator.key}).status_code == 404
    page = signed_in.get(voters, {"id": agreeing.annotator.key}).text
    assert not re.search("AB1001|Someone", page)
    signed_in.post(re.search(r'formaction="(\S+/ballots/\S+)"', page)[1], {"change": "exclude"})
    assert agreeing.annotator.ballots.get().state == "excluded"


def test_a_student_without_a_device_is_not_shown_under_the_id_of_the_exports(make_study, signed_in):
    student = Student(make_study(consent_text="May we?"))
    key = student.annotator.key
    student.row.update(token_digest=None)
    assert key not in signed_in.get("/studies/class/students/").text


def test_deleting_texts_changes_nobodys_credit(make_study, signed_in):
    """Whoever lost credit with a text that had no counted ballot would have declined."""
    study = make_study(consent_text="May we?")
    student = Student(study)
    student.consent(False)
    student.vote()
    credit = signed_in.get("/studies/class/students/credit.csv").text
    asked = signed_in.post("/studies/class/texts/change/", {"change": "delete", "all": ""})
    assert "Texts that can only be retired: 1." in asked.text
    pressing.agree(signed_in, asked, text=list(study.texts.values_list("pk", flat=True)))
    assert study.texts.count() == 1
    assert signed_in.get("/studies/class/students/credit.csv").text == credit
