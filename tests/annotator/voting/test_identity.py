"""How a browser keeps a student, and lets them go."""

import pytest
from django.test import Client

from annotator.models import Study
from annotator.students.withdrawal import withdraw
from annotator.studies.changes import replace_code
from tests.annotator.helpers import Student
from tests.annotator.rosters import add_to_roster


def join(study, **details):
    return Client().post("/api/join", {"code": study.join_code, **details}, "application/json")


def test_the_cookie_gives_back_the_token_and_authenticates_nothing(study, make_study, client):
    student, other = Student(study), make_study(name="other")
    client.cookies = student.client.put("/api/cookie").cookies
    (cookie,) = client.cookies.values()
    path = f"/api/cookie/{study.key}"
    assert (cookie["path"], cookie["httponly"], cookie["samesite"]) == (path, True, "Strict")
    answer = client.get(path)
    assert answer.json() == {"token": student.token}
    assert "no-store" in answer.headers["Cache-Control"]
    assert client.get(f"/api/cookie/{other.key}").json() == {"token": None}
    for send, name in [(client.get, "next"), (client.put, "cookie"), (client.post, "signout")]:
        assert send(f"/api/{name}").status_code == 401
    withdraw(student.row)
    assert client.get(path).json() == {"token": None}


def test_joining_sets_no_cookie_since_another_site_could_post_that_form(study):
    assert not join(study).cookies


@pytest.mark.parametrize("change", [{}, {"accepts_joins": False}, {"state": "closed"}])
def test_a_student_who_signed_out_gets_their_number_back_once(study, change):
    add_to_roster(study, "1001\n1002")
    student = Student(study, number="1001")
    student.vote()
    (cookie,) = student.client.post("/api/signout").cookies.values()
    assert cookie["max-age"] == 0
    assert sum(text.taken for text in study.texts.all()) == 1
    Study.objects.update(**change)
    assert student.client.get("/api/student").json()["student"] == "1001"
    assert Student(study, number="1001").answer["done"] == 1
    assert student.next().status_code == 401
    assert join(study, number="1001").status_code == (403 if change else 409)


def test_coming_back_by_the_personal_link_guards_the_number_again(study):
    add_to_roster(study, "1001")
    student = Student(study, number="1001")
    student.client.post("/api/signout")
    student.client.put("/api/cookie")
    assert join(study, number="1001").status_code == 409


def test_a_replaced_link_gives_away_no_new_code(study, client):
    old = study.join_code
    replace_code(study)
    replace_code(study)
    study.refresh_from_db()
    for response in (client.get(f"/join/{old}"), client.get("/join/", {"code": old.lower()})):
        assert response.status_code == 404
        assert study.key in response.text
        assert study.join_code not in response.text
    assert client.get(f"/join/{study.join_code}/").status_code == 200
