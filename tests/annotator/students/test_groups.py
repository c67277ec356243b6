import json
from io import StringIO

import pytest
from django.core.management import call_command

from annotator.models import Annotator, Group
from annotator.rounds import changes
from annotator.students.groups import move
from tests.annotator import pressing
from tests.annotator.helpers import Student, export_lines
from tests.annotator.rosters import add_to_roster
from tests.samples import make_text

API, PAGE = "/api/studies/class", "/studies/class/"
LIST = "ID,Name,Class,Mail,L1\n1001,One,Mon,one@example.org,ja\n1002,Two,mon,,ko\n1003,Three,Tue,,"


def members():
    return dict(Annotator.objects.values_list("number", "group__name"))


def test_a_class_list_gives_groups_addresses_and_kept_columns_after_its_preview(study, signed_in):
    shown = signed_in.post(f"{PAGE}students/roster/", {"roster": LIST, "step": "preview"}).context
    assert shown["sheet"].meanings == ["number", "name", "group", "email", "ignore"]
    assert (shown["groups"], Group.objects.count()) == ([("Mon", 2), ("Tue", 1)], 0)
    meanings = ["number", "name", "group", "email", "keep"]
    form = {"roster": LIST, "step": "add", "meaning": meanings, "shown": " ".join(meanings)}
    faulty = signed_in.post(f"{PAGE}students/roster/", form | {"email-1": "two"})
    assert "not an e-mail address: two" in faulty.text
    signed_in.post(f"{PAGE}students/roster/", form)
    assert members() == {"1001": "Mon", "1002": "Mon", "1003": "Tue"}
    one = Annotator.objects.get(number="1001")
    assert (one.email, one.attributes) == ("one@example.org", {"L1": "ja"})
    Student(study, number="1001").vote()
    assert "example.org" not in "".join(export_lines(study)) + signed_in.get(PAGE).text


def test_the_list_sent_again_with_groups_updates_those_who_have_joined(study, signed_in):
    add_to_roster(study, "1001 One\n1002 Two")
    student = Student(study, number="1001")
    student.vote()
    form = {"roster": LIST, "step": "preview"}
    assert signed_in.post(f"{PAGE}students/roster/", form).context["updated"] == 2
    add_to_roster(study, LIST)
    add_to_roster(study, "1001 One")
    assert signed_in.post(f"{PAGE}students/roster/", form).context["updated"] == 0
    assert (student.annotator.group.name, student.next().json()["done"]) == ("Mon", 1)


def test_a_number_that_is_reset_or_claimed_late_keeps_its_group_and_address(study, signed_in):
    early = Student(study)
    add_to_roster(study, LIST)
    early.client.post("/api/number", {"number": "1001"}, "application/json")
    assert (early.annotator.group.name, early.annotator.email) == ("Mon", "one@example.org")
    reset = {"change": "reassign", "confirmed": ""}
    signed_in.post(f"{PAGE}students/{early.annotator.pk}/reset/", reset)
    fresh = Annotator.objects.exclude(email="").get()
    assert (fresh.number_key, fresh.group.name) == ("1001", "Mon")


def test_students_are_moved_together_and_back(study, signed_in):
    add_to_roster(study, LIST + "\n1004,Four,,,")
    before, (monday, tuesday) = members(), study.groups.all()
    asked = signed_in.post(f"{PAGE}students/change/", {"change": "move", "all": ""})
    done = pressing.agree(signed_in, asked, to=tuesday.pk)
    assert set(members().values()) == {"Tue"}
    pressing.undo(signed_in, done)
    assert members() == before
    chosen = {"change": "move", "all": "", "group": monday.pk}
    pressing.agree(signed_in, signed_in.post(f"{PAGE}students/change/", chosen), to="")
    assert members() == before | {"1001": None, "1002": None}


def test_the_api_makes_renames_fills_and_deletes_a_group(study, staff):
    def send(method, path, **body):
        return getattr(staff, method)(API + path, body, "application/json")

    student = Student(study)
    student.vote()
    group = send("post", "/groups", name=" Monday ").json()
    for name, status in [("MONDAY", 409), (" ", 422), ("x" * 101, 422), ("a\0", 422)]:
        assert send("post", "/groups", name=name).status_code == status
    (listed,) = staff.get(f"{API}/students").json()
    assert send("post", "/students/move", students=[-5], group=None).status_code == 422
    moved = send("post", "/students/move", students=[listed["id"]], group=group["id"])
    assert moved.json() == {"moved": 1}
    renamed = send("patch", f"/groups/{group['id']}", name="月1").json()
    assert (
        staff.get(f"{API}/groups").json() == [renamed] == [group | {"name": "月1", "students": 1}]
    )
    assert send("delete", f"/groups/{group['id']}").status_code == 204
    assert (student.annotator.group, student.next().json()["done"]) == (None, 1)


def test_a_group_is_renamed_recoded_and_deleted_on_its_page(study, signed_in):
    signed_in.post(f"{PAGE}groups/add/", {"name": "Monday"})
    group = study.groups.get()
    student, page = Student(group), f"{PAGE}groups/{group.pk}/"
    changes.start_lesson(study, study.texts.first(), [group])
    renamed = pressing.agree(signed_in, signed_in.post(page, {"change": "rename"}), name="Friday")
    assert student.annotator.group.name == "Friday"
    pressing.undo(signed_in, renamed)
    pressing.agree(signed_in, signed_in.post(page, {"change": "code"}))
    assert (study.groups.get().name, student.next().status_code) == ("Monday", 200)
    assert (
        signed_in.post("/api/join", {"code": group.join_code}, "application/json").status_code
        == 404
    )
    asked = signed_in.post(page, {"change": "delete"})
    assert "removed from these rounds" in asked.text
    pressing.agree(signed_in, asked)
    assert not student.next().json()["in_lesson"]


def fill(study, name, picks, answers):
    """Add a student for each answer to the consent text, who votes on the only text."""
    group = name and study.groups.create(name=name)
    for agree in answers:
        student = Student(study)
        move(student.row, group)
        if study.consent_text:
            student.consent(agree)
        assert student.vote(picks).status_code == 200


def test_results_are_filtered_by_group(make_study, staff, signed_in):
    study = make_study([make_text(ballots={"imported": [7]})])
    fill(study, "A & B", [0, 1], [None] * 2)
    fill(study, "C", [1, 2], [None])
    text, group, votes = study.texts.get().pk, {"group": "A & B"}, [2, 2, *[0] * 10]
    assert staff.get(f"{API}/dov", group).json()["general"]["votes"] == votes
    assert staff.get(f"{API}/texts", group).json()[0]["ballots"] == 2
    assert staff.get(f"{API}/texts/{text}/votes", group).json() == {"votes": votes, "ballots": 2}
    assert staff.get(f"{API}/dov", {"group": "D"}).status_code == 404
    overview = signed_in.get(PAGE, group)
    assert overview.context["page"][0].ballots == 2
    assert "Only the ballots of" in signed_in.get(PAGE, group | {"download": "texts.csv"}).text
    assert signed_in.get(f"{PAGE}distribution/", group).context["focus"].ballots == 2
    assert signed_in.get(f"{PAGE}texts/{text}/", group).context["ballots"] == 2
    move(study.annotators.filter(group__name="C"), study.groups.first())
    again = signed_in.get(PAGE, group, headers={"If-None-Match": overview["ETag"]})
    assert again.context["page"][0].ballots == 3


@pytest.mark.parametrize("agrees", [True, False])
@pytest.mark.parametrize("lone", ["Lone", None])
def test_no_filter_or_difference_of_filters_shows_one_students_answer(
    make_study, staff, signed_in, lone, agrees
):
    study = make_study([make_text()], consent_text="May we?", ballots_per_text=50)
    fill(study, "Large", [0, 1], [True] * 6 + [False])
    fill(study, "Small", [2, 3], [True] * 5)

    def offered():
        names = study.groups.values_list("name", flat=True)
        return [n for n in names if staff.get(f"{API}/dov", {"group": n}).status_code == 200]

    assert offered() == ["Large", "Small"]
    fill(study, lone, [4, 5], [agrees])
    assert offered() == []
    page = signed_in.get(f"{PAGE}texts/{study.texts.get().pk}/", {"group": "Small"})
    assert page.context["ballots"] == 11 + agrees
    assert "who declined consent" in page.text
    fill(study, None, [6, 7], [True] * 5)  # enough others to hide among
    assert offered() == ["Large", "Small"]


def test_a_group_that_the_filter_withholds_is_not_compared(make_study, staff, signed_in):
    study = make_study([make_text()], consent_text="May we?", ballots_per_text=50)
    for name, agreed in {"A": 5, "B": 5, "C": 4, "D": 3}.items():
        fill(study, name, [0, agreed], [True] * agreed + [False] * (5 - agreed))
        study.annotators.filter(group__name=name).update(attributes={"room": name})
    statuses = [staff.get(f"{API}/dov", {"group": name}).status_code for name in "ABCD"]
    assert statuses == [200, 200, 403, 403]
    for by in ("group", "room"):
        page = signed_in.get(f"{PAGE}distribution/groups/", {"by": by})
        assert {row[0] for row in page.context["table"].rows} == {"A – B"}
    call_command("groups", "--study", "class", "--json", stdout=(out := StringIO()))
    assert {tuple(test["groups"]) for test in json.loads(out.getvalue())["tests"]} == {("A", "B")}

    study.annotators.filter(group__name="D").delete()  # C is now the total less A and B
    assert "table" not in signed_in.get(f"{PAGE}distribution/groups/").context
