"""Every route, as every kind of caller."""

import re
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from annotator.accounts import credentials
from annotator.experiments.requests import request_experiment
from annotator.models import Ballot, Credential, Study
from annotator.results.report import request_report
from annotator.summaries.requests import request_summary
from annotator.texts.uploads import request_import
from summarizer.formats.reading import ReadOptions, Source
from tests.annotator.helpers import Student

RESEARCHERS = {"outsider", "member", "owner", "admin"}
ANYONE = RESEARCHERS | {"stranger", "student", "other student"}
TEAM = {"member", "owner", "admin"}
CONTROL = {"owner", "admin"}
STUDENTS = {"student", "other student"}

# Each route with its method, and those whom it serves. A "study" route lies under a study's name.
ROUTES = {
    "GET ": ANYONE,
    "GET healthz": ANYONE,
    "POST language/": ANYONE,
    "GET manual/": ANYONE,
    "GET manual/<file>": ANYONE,
    "GET join/": ANYONE,
    "GET join/<code>": ANYONE,
    "GET join/<code>/": ANYONE,
    "GET participate/<code>": ANYONE,
    "GET student/<key>": ANYONE,
    "GET signin/": ANYONE,
    "GET signin/<token>": ANYONE,
    "POST signout/": ANYONE,
    "GET account/": RESEARCHERS,
    "POST account/tokens/": RESEARCHERS,
    "POST account/tokens/<token_id>/revoke/": {"owner"},
    "GET accounts/": {"admin"},
    "POST accounts/<user_id>/": {"admin"},
    "POST studies/": RESEARCHERS,
    "GET study/": TEAM,
    "GET study/projector/": TEAM,
    "POST study/lessons/": TEAM,
    "GET study/rounds/": TEAM,
    "GET study/rounds/new/": TEAM,
    "GET study/rounds/<round_id>/": TEAM,
    "POST study/rounds/<round_id>/change/": TEAM,
    "GET api/study/rounds": TEAM,
    "POST api/study/rounds": TEAM,
    "PATCH api/study/rounds/<round_id>": TEAM,
    "DELETE api/study/rounds/<round_id>": TEAM,
    "POST api/study/rounds/<round_id>/start": TEAM,
    "POST api/study/rounds/<round_id>/close": TEAM,
    "POST api/study/rounds/<round_id>/reveal": TEAM,
    "GET api/pulse/<key>": ANYONE,
    "GET study/report.html": TEAM,
    "GET study/release/": TEAM,
    "GET study/distribution/": TEAM,
    "GET study/experiments/": TEAM,
    "GET study/experiments/<task_id>/": TEAM,
    "GET study/experiments/estimate/": TEAM,
    "GET study/experiments/systems/": TEAM,
    "POST study/experiments/systems/delete/": TEAM,
    "GET api/study/systems": TEAM,
    "GET api/study/systems/uploads/<task_id>": TEAM,
    "POST study/tasks/<task_id>/cancel/": TEAM,
    "POST study/exports/": TEAM,
    "GET study/downloads/<task_id>/": TEAM,
    "GET study/downloads/<task_id>/file": TEAM,
    "POST api/study/tasks/<task_id>/cancel": TEAM,
    "GET study/summaries/": TEAM,
    "GET study/summaries/<task_id>/": TEAM,
    "POST study/summaries/<task_id>/answer/": TEAM,
    "GET study/texts/": TEAM,
    "GET study/texts/<text_id>/": TEAM,
    "POST study/texts/change/": TEAM,
    "GET study/texts/<text_id>/sentences/": TEAM,
    "POST study/texts/<text_id>/edit/": TEAM,
    "POST study/imports/": TEAM,
    "GET study/imports/<task_id>/": TEAM,
    "POST study/imports/<task_id>/answer/": TEAM,
    "GET study/participants/": TEAM,
    "GET study/distribution/groups/": TEAM,
    "GET study/settings/": TEAM,
    "GET study/preview/": TEAM,
    "POST study/state/": TEAM,
    "POST study/code/": TEAM,
    "POST study/share/": CONTROL,
    "POST study/delete/": CONTROL,
    "GET study/students/": TEAM,
    "POST study/students/admission/": TEAM,
    "POST study/students/change/": TEAM,
    "GET study/students/roster/": TEAM,
    "GET study/students/voters/": TEAM,
    "GET study/students/credit.xlsx": TEAM,
    "GET study/students/credit.csv": TEAM,
    "GET study/students/moodle.csv": TEAM,
    "GET study/groups/": TEAM,
    "POST study/groups/add/": TEAM,
    "POST study/groups/<group_id>/": TEAM,
    "GET study/texts/<text_id>/reference/": TEAM,
    "POST study/texts/<text_id>/reference/remove/": TEAM,
    "POST study/copy/": TEAM,
    "GET api/study/groups": TEAM,
    "PATCH api/study/groups/<group_id>": TEAM,
    "GET api/study/students": TEAM,
    "POST api/study/students/move": TEAM,
    "GET api/study/credit": TEAM,
    "GET api/study/texts/<text_id>/votes": TEAM,
    "PUT api/study/texts/<text_id>/reference": TEAM,
    "POST api/study/copies": TEAM,
    "GET study/students/<student_id>/": TEAM,
    "POST study/students/<student_id>/reset/": TEAM,
    "POST study/ballots/<ballot_id>/change/": TEAM,
    "GET api/": set(),
    "GET api/status": {"admin"},
    "GET api/docs": ANYONE,
    "GET api/openapi.json": ANYONE,
    "POST api/study/imports": TEAM,
    "GET api/study/imports/<task_id>": TEAM,
    "GET api/study/export": TEAM,
    "POST api/join": ANYONE,
    "GET api/next": STUDENTS,
    "GET api/student": STUDENTS,
    "PUT api/cookie": STUDENTS,
    "GET api/cookie/<key>": ANYONE,
    "POST api/signout": STUDENTS,
    "POST api/number": STUDENTS,
    "GET api/consent": STUDENTS,
    "POST api/consent": STUDENTS,
    "POST api/answers": STUDENTS,
    "GET api/ballots/last": {"student"},
    "PUT api/ballots/<text_id>": {"student"},
    "PUT api/flags/<text_id>": {"student"},
    "GET api/comparison": STUDENTS,
    "GET api/study/dov": TEAM,
    "GET api/study/texts": TEAM,
    "POST api/study/summaries": TEAM,
    "GET api/study/model": TEAM,
    "GET api/study/summaries/<task_id>": TEAM,
    "GET api/study/texts/<text_id>/ranking": TEAM,
    "GET api/study/preview/<index>": TEAM,
}


def patterns(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(entry.pattern))
        if isinstance(entry, URLResolver):
            yield from patterns(entry, route)
        else:
            yield route.replace("studies/<name>", "study")


def test_the_table_knows_every_route():
    assert set(patterns(get_resolver())) == {route.partition(" ")[2] for route in ROUTES}


@pytest.fixture
def world(study, make_study):
    users = {name: User.objects.create_user(name) for name in RESEARCHERS - {"admin"}}
    users["admin"] = credentials.administrator()
    Study.objects.update(owner=users["owner"])
    study.members.add(users["member"])
    other = make_study(name="other", owner=users["outsider"])
    students = {"student": Student(study), "other student": Student(other)}
    students["student"].vote()
    tokens = {name: student.token for name, student in students.items()}
    tokens |= {name: credentials.issue(user, Credential.Kind.API) for name, user in users.items()}
    values = {
        "code": study.join_code,
        "key": study.key,
        "token": credentials.issue(users["outsider"], Credential.Kind.SIGN_IN),
        "token_id": users["owner"].credentials.get().pk,
        "user_id": users["member"].pk,
        "text_id": students["student"].text["id"],
        "student_id": students["student"].annotator.pk,
        "ballot_id": Ballot.objects.get().pk,
        "round_id": study.rounds.create(kind="homework").pk,
        "index": 0,
        "file": "README.md",
        "group_id": study.groups.create(name="Monday").pk,
        "imports": request_import(study, [Source("", b"One.")], ReadOptions()).pk,
        "experiments": request_experiment(study, {}).pk,
        "uploads": study.tasks.create(kind="system", request={}, state="done").pk,
        "summaries": request_summary(study, {"text": "One."}, genre="", method="mc").pk,
        "downloads": (report := request_report(study)).pk,
        "tasks": report.pk,
    }
    study.tasks.filter(pk=report.pk).update(state="done", result={"size": 0})
    return SimpleNamespace(users=users, tokens=tokens, values=values)


def request_for(world, route, study="class"):
    method, _, pattern = route.partition(" ")
    pattern = re.sub(r"\bstudy/", f"studies/{study}/", pattern)
    pattern = re.sub(r"(\w+)/<task_id>", r"\1/<\1>", pattern)
    return method, "/" + re.sub(r"<(\w+)>", lambda name: str(world.values[name[1]]), pattern)


def is_served(world, route, role, *, by_token, study="class"):
    method, path = request_for(world, route, study)
    client = Client()
    if role in world.tokens and (by_token or role in STUDENTS):
        client = Client(headers={"Authorization": f"Bearer {world.tokens[role]}"})
    elif role in world.users:
        client.force_login(world.users[role])
    body = {"code": world.values["code"], "positions": [0, 1], "agree": True, "wording": ""}
    body |= {"text": " ", "number": ""}
    body |= {"name": "another", "students": [], "group": None}
    sending = method != "GET" and path.startswith("/api/")
    body = {} if "/rounds" in path else body  # which refuse keys that they do not know
    body = {"text": " "} if "/summaries" in path else body  # as do these
    with transaction.atomic():
        response = getattr(client, method.lower())(path, *([body, "application/json"] * sending))
        transaction.set_rollback(True)
    assert response.status_code not in (405, 500)
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    to_sign_in = response.status_code == 302 and response.url.startswith("/signin/?")
    return response.status_code not in (401, 403, 404) and not to_sign_in


@pytest.mark.sqlite
def test_each_route_serves_only_its_roles(world):
    for route, roles in ROUTES.items():
        for by_token in {False, " api/" in route}:
            served = {role for role in ANYONE if is_served(world, route, role, by_token=by_token)}
            assert served == roles, route


def test_a_studys_own_name_opens_no_other_studys_rows(world):
    for route in ROUTES:
        if "study/" in route and "_id>" in route:
            assert not is_served(world, route, "outsider", by_token=False, study="other"), route


def test_a_form_needs_its_csrf_token(world):
    client = Client(enforce_csrf_checks=True)
    client.force_login(world.users["admin"])
    assert client.post("/studies/class/delete/", {"name": "class"}).status_code == 403


@pytest.mark.parametrize(
    "value",
    [
        pytest.param("9" * 5000, id="long"),
        *(pytest.param(value, marks=pytest.mark.postgresql) for value in ("a\0b", "-1", "")),
        *(pytest.param(value, marks=pytest.mark.sqlite) for value in ("²", "<i>\u202e😀'\"%s{0}")),
    ],
)
@pytest.mark.slow
def test_no_odd_value_in_a_form_or_a_query_is_a_server_error(world, value):
    pages = "".join(path.read_text() for path in (settings.CODE_DIR / "templates").rglob("*.html"))
    names = {*re.findall(r'name="(\w+)"', pages), "download", "page", "sentence", "format", "next"}
    names |= {"field", "back", "confirmed", "places", "texts", "groups", "count", "opens_at"}
    client = Client(headers={"Accept-Language": "ja"})
    for route in ROUTES:
        _, path = request_for(world, route)
        for send in (client.get, client.post):
            for fields in (
                names,
                names - {"change", "download", "field", "file", "key", "encoding"},
            ):
                with transaction.atomic():
                    client.force_login(world.users["admin"])
                    response = send(path, dict.fromkeys(fields, value))
                    transaction.set_rollback(True)
                client.cookies.clear()
                assert response.status_code < 500, route
