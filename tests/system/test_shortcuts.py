"""The requests that the real web server answers without Django."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from benchmarks.site import Client, Student
from benchmarks.waiting import wait_for
from tests.system.faults import ask, open_class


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


def test_a_shortcut_answers_as_django_does_and_lets_nothing_else_through(site):
    def send(method, path, body=None, **headers):
        headers = {"Authorization": f"Bearer {student.client.token}", **headers}
        answer = ask(site, method, path, body and json.dumps(body), **headers)
        return answer.status, dict(answer.getheaders()) | {"date": ""}, json.loads(answer.content)

    code = open_class(site)
    with site.serving("--no-worker", "--processes", "1"):
        student = Student(site, code)
        student.client.close()
        path, japanese = f"/api/ballots/{student.text['id']}", {"Accept-Language": "ja"}
        ballot = {"positions": [1, 0]}
        # Django answers the first request with these headers, and the shortcut the second.
        assert (first := send("PUT", path, ballot)) == send("PUT", path, ballot)
        assert (first[0], first[2]["stored"]) == (200, [0, 1])
        assert send("GET", "/api/next", **japanese) == send("GET", "/api/next", **japanese)
        assert send("PUT", path, {"positions": [2, 3], "version": 1})[2]["stored"] == [2, 3]
        refusal = send("PUT", path, {"positions": [2], "version": 2}, **japanese)
        assert (refusal[0], refusal[2]["detail"].isascii()) == (422, False)
        assert send("PUT", path, {"positions": ["2", "3"], "version": 2})[0] == 422
        assert send("GET", "/api/next?begun=x")[0] == 422
        for token in ("Bearer wrong", f"Basic {student.client.token}", ""):
            assert send("PUT", path, ballot, Authorization=token)[0] == 401
        elsewhere = {"Authorization": f"Bearer {student.client.token}", "Host": "other.invalid"}
        assert ask(site, "GET", "/api/next", **elsewhere).status == 400
        assert send("GET", "/api/ballots/last")[2]["positions"] == [2, 3]
