"""The pulse that phones poll, which the real web server shares among them."""

from contextlib import closing
from http.client import HTTPConnection

import pytest

from benchmarks.site import Client, Student
from benchmarks.waiting import wait_for
from tests.system.faults import open_class


@pytest.mark.sqlite
def test_the_shared_pulse_follows_a_lesson_and_carries_nobodys_cookie_or_refusal(site):
    code = open_class(site)
    with site.serving("--no-worker", "--processes", "1"):
        student = Student(site, code)
        path = f"/api/pulse/{student.client.request('GET', '/api/student')['study']}"
        for headers, status in [({"Host": "a b"}, 400), ({"Cookie": "sumvote_session=x"}, 200)]:
            with closing(HTTPConnection("127.0.0.1", site.port)) as connection:
                connection.request("GET", path, headers=headers)
                answer = connection.getresponse()
                assert (answer.status, answer.getheader("Set-Cookie")) == (status, None)
        with closing(student.client) as phone, closing(Client(site.port, site.token)) as teacher:
            before = phone.request("GET", path)["rounds"]
            lesson = {"texts": [student.text["id"]], "lesson": True}
            teacher.request("POST", "/api/studies/class/rounds", lesson)
            wait_for(lambda: phone.request("GET", path)["rounds"] != before)
            assert (
                phone.request("GET", "/api/next")["pulse"] == phone.request("GET", path)["rounds"]
            )
