import json

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from annotator.models import Study
from annotator.server.limits import STAFF_LIMITS, STUDENT_LIMITS
from tests.annotator.helpers import Student

JSON = "application/json"


def names(resolver, prefix=""):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from names(entry, f"{entry.namespace}:" if entry.namespace else prefix)
        else:
            yield f"{prefix}{entry.name}"


def test_each_limit_belongs_to_a_view():
    assert {*STAFF_LIMITS, *STUDENT_LIMITS} <= set(names(get_resolver()))


@pytest.mark.parametrize("path", ["/api/join", "/signin/", "/language/", "/studies/class/share/"])
def test_a_view_takes_little_unless_it_is_listed(study, signed_in, path):
    answer = signed_in.post(path, "x" * 20_000, JSON)
    assert answer.status_code == 413
    assert "16 kB" in answer.text


def test_the_largest_ballot_and_wording_get_through(study):
    Study.objects.update(consent_text="😀" * 20_000)
    student = Student(study)
    body = json.dumps({"agree": True, "wording": "😀" * 20_000})
    assert student.client.post("/api/consent", body, JSON).status_code == 200
    student.next()
    assert student.vote(list(range(20_000))).status_code == 422  # for this text is shorter
    assert student.vote(list(range(40_000))).status_code == 413


def test_a_whole_class_list_can_be_selected(study, signed_in):
    body = "change=exclude&student=" + "+".join(str(10**9 + n) for n in range(20_000))
    form = "application/x-www-form-urlencoded"
    assert signed_in.post("/studies/class/students/change/", body, form).status_code < 400


def test_a_large_body_is_only_for_those_whom_the_view_serves(study, staff, signed_in):
    student, text = Student(study), {"text": "One more sentence. " * 2000}
    for path, allowed in [
        ("/api/studies/class/imports", staff),
        ("/studies/class/imports/", signed_in),
    ]:
        assert allowed.post(path, text).status_code in (202, 302)
        assert [c.post(path, text).status_code for c in (Client(), student.client)] == [401, 401]


def test_the_answer_to_many_wrong_values_is_small(study):
    answer = Student(study).vote(["x"] * 3000)
    assert answer.status_code == 422
    assert answer.json()["detail"][0]["loc"][-2:] == ["positions", 0]
    assert len(answer.content) < 2000
