import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.models import Annotator, Task
from tests.annotator.helpers import Student, work
from tests.annotator.rosters import add_to_roster, parse_roster
from tests.summarizer.formats.files import workbook

PAGE = "/studies/class/students/roster/"
TWO = [("1001", "Surname, Given"), ("1002", "Other, Name")]
PLAIN = [("1001", "One"), ("1002", "Two")]


def listed():
    return list(Annotator.objects.order_by("number").values_list("number", "name"))


@pytest.mark.parametrize(
    ("pasted", "students"),
    [
        ("1001 Surname, Given\n1002 Other, Name", TWO),
        ("Surname, Given 1001\nOther, Name 1002", TWO),
        ('1001,"Surname, Given"\n1002,"Other, Name"', TWO),
        ("1001\tSurname, Given\n1002\tOther, Name", TWO),
        ("1001,One,090-1234-5678\n1002,Two,080-2345-6789", PLAIN),
        ("One 09012345678 1001\nTwo 08023456789 1002", PLAIN),
        ("2026,1001,One\n2025,1002,Two", PLAIN),
        ("1,One,one@example.org,1001\n2,Two,two@example.org,1002", PLAIN),
        ("Year,Name,Faculty,ID,Phone\n2026,One,Law,1001,5550101\n2026,Two,Law,1002,5550102", PLAIN),
        ("2027年度 名簿\n出席番号,学籍番号,氏名\n1,1001,One\n2,1002,Two", PLAIN),
        ("1001,1002,1003", [("1001", ""), ("1002", ""), ("1003", "")]),
        ("1001 1002\n1003", [("1001", ""), ("1002", ""), ("1003", "")]),
        ("AB 1001,One\nAB 1002,Two", [("AB 1001", "One"), ("AB 1002", "Two")]),
        ("1001,Name", [("1001", "Name")]),
        ("first One\nsecond Two", [("first", "One"), ("second", "Two")]),
    ],
)
def test_the_number_is_told_from_the_other_columns(pasted, students):
    assert list(parse_roster(pasted).values()) == students


def test_a_list_is_previewed_and_corrected_before_it_is_added(study, signed_in):
    form = {"roster": "501,1001,One\n502,1002,Tow\n503,,Three\n504,1004,Four"}
    first = {"step": "add", "shown": "number ignore name", "meaning": ["ignore", "number", "name"]}
    assert "Several columns" in signed_in.post(PAGE, form).text
    assert "Rows to correct or remove first: 1." in signed_in.post(PAGE, form | first).text
    assert not listed()
    mended = {"shown": "ignore number name", "name-1": "Two", "remove": [2, 3]}
    for _ in range(2):
        assert signed_in.post(PAGE, form | first | mended).status_code == 302
    assert listed() == PLAIN


def test_a_file_is_read_by_a_worker_and_previewed(study, signed_in):
    content = workbook([["Name", "Student ID"], ["One", 1001]], [["Rooms"]])
    page = signed_in.post(PAGE, {"file": SimpleUploadedFile("list.xlsx", content)}).url
    assert signed_in.get(page)["Refresh"]
    work()
    shown = signed_in.get(page).context
    assert (shown["left_out"], listed()) == (["Sheet1"], [])
    signed_in.post(PAGE, {"roster": shown["pasted"], "step": "add", "shown": "name number"})
    assert (listed(), Task.objects.count()) == (PLAIN[:1], 0)


def test_stored_rows_are_corrected_and_removed_together(study, signed_in):
    add_to_roster(study, "1002 One\n1001 Tow\n1003 Three\n1004 Four")
    student = Student(study, number="1002")
    student.vote()
    ids = dict(Annotator.objects.values_list("number", "pk"))
    one, two = ids["1002"], ids["1001"]
    taken = signed_in.post(PAGE, {"step": "correct", f"number-{one}": "1003"})
    assert "has one of these numbers" in taken.text
    swapped = {f"number-{one}": "1001", f"number-{two}": "1002", f"name-{two}": "Two"}
    signed_in.post(PAGE, {"step": "correct", "remove": [ids["1003"], ids["1004"]], **swapped})
    signed_in.post(PAGE, {"step": "correct", "remove": [one]})  # who has joined is not removed
    assert listed() == PLAIN
    assert [student.next().json()[key] for key in ("student", "done")] == ["1001", 1]
