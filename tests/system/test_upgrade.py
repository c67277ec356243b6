"""What was stored with the first release, and what its manual says of the API, still works.

Today's side is driven only by commands, HTTP and the library's documented names.
"""

import json
import re
import sqlite3
import sys
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from shutil import copy
from types import SimpleNamespace

import psycopg
import pytest
import requests

from benchmarks.site import Site
from benchmarks.waiting import wait_for
from summarizer import read_corpus, write_corpus
from tests.settings import SERVICES
from tests.system import released

pytestmark = released.needs_history

# These follow from the rest, so an upgrade may work them out again.
DERIVED_TABLES = {"annotator_heartbeat", "annotator_job", "annotator_ranking"}
RENAMED = {"annotator_upload": "annotator_filechunk"}
DERIVED_COLUMNS = {
    "annotator_ballot": "state",
    "annotator_genre": "revision",
    "annotator_text": "taken",
}


def stored(site):
    """Return the rows of the site's own tables and of its accounts, by table."""
    if url := site.environment["DATABASE_URL"]:
        database = psycopg.connect(url)
        listing = "SELECT tablename FROM pg_tables"
    else:
        (file,) = (site.folder / "data").glob("*.sqlite3")
        database = sqlite3.connect(file)
        listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
    tables = {}
    with closing(database):
        for (name,) in database.execute(listing).fetchall():
            if name.startswith("annotator_") or name == "auth_user":
                cursor = database.execute(f"SELECT * FROM {name} ORDER BY 1")
                columns = [column[0] for column in cursor.description]
                tables[name] = [dict(zip(columns, row, strict=True)) for row in cursor]
    return tables


class Visitor(requests.Session):
    def __init__(self, site, token=""):
        super().__init__()
        self.trust_env, self.site, self.sent = False, site, set()
        if token:
            self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, path, **options):
        answer = super().request(method, self.site.url + path, timeout=60, **options)
        assert answer.ok, answer.text
        self.sent.add(f"{method} {path}")
        return answer

    def outcome(self, path, **options):
        """Start a task, and wait for its end."""
        path += f"/{self.post(path, **options).json()['id']}"
        wait_for(lambda: self.get(path).json()["state"] not in ("waiting", "running"), pause=0.05)
        ended = self.get(path).json()
        assert ended["state"] == "done", ended
        return ended

    def texts(self, study):
        file = self.site.folder / "downloaded.jsonl"
        file.write_bytes(self.get(f"/api/studies/{study}/export?format=jsonl").content)
        return read_corpus(file)


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("old"), SERVICES)
    today, code = site.command, released.check_out(tmp_path_factory.mktemp("code"))
    script = Path(__file__).with_name("released_site.py")
    site.command = [sys.executable, str(code / "manage.py")]
    site.run("shell", "--command", f"import runpy; runpy.run_path({str(script)!r})")
    site.command = today
    facts = json.loads((site.folder / "facts.json").read_text())
    return SimpleNamespace(site=site, folder=site.folder, tables=stored(site), **facts)


@contextmanager
def opened(site, *command):
    """Note what the site holds after today's first command, before anyone uses it, and serve it."""
    site.run(*command)
    site.tables = stored(site)
    with site.serving("--processes", "1"):
        yield site


@pytest.fixture(scope="module")
def upgraded(old):
    with opened(old.site, "export", "--study", "corpus") as site:
        yield site


@pytest.fixture(scope="module")
def restored(old, tmp_path_factory):
    new = Site(tmp_path_factory.mktemp("new"), SERVICES)
    with opened(new, "restore", old.folder / "backup") as site:
        yield site


@pytest.fixture(params=["upgraded", "restored"])
def today(request):
    return request.getfixturevalue(request.param)


@pytest.mark.sqlite
@pytest.mark.smoke
def test_the_first_migration_is_as_it_was_released():
    name = "annotator/migrations/0001_initial.py"
    assert (released.ROOT / name).read_bytes() == released.FILES[name]


def test_every_row_is_kept(old, today):
    for table in sorted(old.tables.keys() - DERIVED_TABLES):
        before, after = old.tables[table], today.tables[RENAMED.get(table, table)]
        columns = sorted(set().union(*before) - {DERIVED_COLUMNS.get(table)})
        kept = [[[row[column] for column in columns] for row in rows] for rows in (before, after)]
        assert kept[1] == kept[0], table


def test_the_same_ballots_count_and_students_go_on_where_they_were(old, today):
    colleague = Visitor(today, old.colleague)
    before = read_corpus(old.folder / "class/study.jsonl")
    assert [text.id for text in before] == ["t1", "t2", "t3", "t4", "t5"]
    assert colleague.texts("class") == before
    for name, student in old.students.items():
        visitor = Visitor(today, student["token"])
        work = visitor.get("/api/next").json()
        assert (work["status"], work["done"]) == ("voting", student["done"]), name
        if name in ("holding", "declined", "excluded"):
            text = student["held"] if name == "holding" else work["text"]["id"]
            assert work["text"]["id"] == text
            answer = visitor.put(f"/api/ballots/{text}", json={"positions": [9, 11]})
            assert answer.json()["stored"] == [9, 11]
    votes = colleague.get("/api/studies/class/dov").json()["general"]["votes"]
    assert votes[9] == votes[11] == 1


def test_a_ballot_from_before_the_consent_text_counts_once_its_student_agrees(old, today):
    student = Visitor(today, old.unasked["token"])
    wording = student.get("/api/next").json()["consent"]
    student.post("/api/consent", json={"agree": True, "wording": wording})
    dov = Visitor(today, old.administrator).get("/api/studies/late consent/dov").json()["general"]
    assert (dov["ballots"], dov["votes"][0], dov["votes"][7]) == (1, 1, 1)


def test_a_teacher_signs_in_and_finds_the_class_list_and_the_experiment(old, today):
    teacher = Visitor(today)
    form = dict(re.findall(r'name="(csrf\w+)" value="(\w+)"', teacher.get("/signin/").text))
    teacher.post("/signin/", data=form | {"username": "teacher", "password": old.password})
    assert "山田 7" in teacher.get("/studies/class/students/").text

    def figures(page):
        cells = re.findall(r"<td[^>]*>([^<]*\d[^<]*)</td>", page)
        return {re.sub(r"[+*]", "", cell) for cell in cells}  # those marks are only presentation

    assert len(figures(old.experiment_page)) > 10
    assert figures(old.experiment_page) <= figures(teacher.get(old.experiment).text)


def wording_and_picks(texts):
    """What a release keeps, which may give texts, genres and annotators other names."""
    return sorted((text.paragraphs, sorted(text.ballots.values())) for text in texts)


def exports(folder, scratch):
    """Yield a folder for each export, with the bare texts beside one that lacks their wording."""
    bare = [
        replace(text, ballots={}, extra={k: v for k, v in text.extra.items() if k == "url"})
        for text in read_corpus(folder / "study.jsonl")
    ]
    for export in sorted(folder.iterdir()):
        (together := scratch / export.name.replace(".", "-")).mkdir()
        copy(export, together)
        if export.stem in ("votes", "release"):
            write_corpus(bare, together / "copies.jsonl")
        yield together


@pytest.mark.parametrize("study", ["class", "corpus"])
def test_each_export_is_read_as_its_whole_study(old, study, tmp_path):
    whole = read_corpus(corpus := old.folder / study / "study.jsonl")
    assert [(text.id, text.paragraphs, text.abstract, text.ballots) for text in whole] == [
        (record["id"], record["paragraphs"], record.get("abstract", ""), record["ballots"])
        for record in map(json.loads, corpus.read_bytes().splitlines())
    ]
    for export in exports(old.folder / study, tmp_path):
        kept = wording_and_picks if export.name.endswith("zip") else list
        assert kept(read_corpus(export)) == kept(whole), export.name


def test_each_export_imports_into_a_site(old, restored, tmp_path):
    administrator = Visitor(restored, old.administrator)
    whole = read_corpus(old.folder / "class/study.jsonl")
    for export in exports(old.folder / "class", tmp_path):
        files = [("files", (file.name, file.read_bytes())) for file in export.iterdir()]
        administrator.outcome(f"/api/studies/{export.name}/imports", files=files)
        listed = administrator.get(f"/api/studies/{export.name}/texts").json()
        assert sorted((text["sentences"], text["ballots"]) for text in listed) == sorted(
            (len(text.sentences), len(text.ballots)) for text in whole
        )


def test_each_request_in_the_released_manual_gets_its_answer(old, restored):
    student, researcher = Visitor(restored), Visitor(restored, old.administrator)
    code = researcher.outcome(
        "/api/studies/pasted/imports", data={"text": "It rained. We ran. It stopped."}
    )["join_code"]
    work = student.post("/api/join", json={"code": code, "token": "a" * 40}).json()
    assert work["token"] == "a" * 40
    assert work["text"].keys() >= {"id", "title", "paragraphs", "min_picks", "max_picks"}
    student.headers["Authorization"] = f"Bearer {work['token']}"
    for positions, version, kept in [([0], 0, [0]), ([1], 0, [0]), ([2], 1, [2])]:
        body = {"positions": positions, "version": version}
        answer = student.put(f"/api/ballots/{work['text']['id']}", json=body).json()
        assert (answer["stored"], answer["text"], answer["status"]) == (kept, None, "finished")

    work = student.post("/api/join", json={"code": old.code, "number": "006"}).json()
    assert (work["text"], work["status"]) == (None, "consent")
    student.headers["Authorization"] = f"Bearer {work['token']}"
    work = student.post("/api/consent", json={"agree": True, "wording": work["consent"]}).json()
    assert student.get("/api/next").json()["text"] == work["text"]
    other = student.put(f"/api/flags/{work['text']['id']}", json={"reason": "Cut off"}).json()
    assert other["text"]["id"] != work["text"]["id"]

    study = "/api/studies/corpus"
    wait_for(lambda: researcher.get(f"{study}/dov").json()["報道"]["current"], pause=0.05)
    dov = researcher.get(f"{study}/dov").json()["報道"]
    assert (sum(dov["votes"]), dov["agreement"] > 0) == (36, True)
    first = researcher.get(f"{study}/texts").json()[0]
    assert first["key"] == "t0"
    ranking = f"{study}/texts/{first['id']}/ranking"
    mc, crowd = (researcher.get(f"{ranking}?method={name}").json() for name in ("mc", "crowd"))
    assert mc["current"]
    assert len(mc["scores"]) == len(crowd["posterior"]["mean"]) >= 12
    summary = researcher.outcome(f"{study}/summaries", json={"text": "It rained. We ran."})
    assert len(summary["sentences"]) == len(summary["scores"]) == 2 * len(summary["summary"])
    assert "text_id" in researcher.get(f"{study}/export?format=csv").text.partition("\n")[0]
    assert {"ok", "trouble", "failing_jobs", "stale_seconds"} <= set(
        researcher.get("/api/status").json()
    )
    researcher.get("/healthz")

    manual = b"".join(released.FILES[f"docs/{page}.md"] for page in ("library", "administration"))
    documented = set(re.findall(r"`((?:GET|POST|PUT) /.*?)`", manual.decode()))
    sent = (re.sub(r"/api/studies/\w+", "", line) for line in student.sent | researcher.sent)
    assert len(documented) > 10
    assert documented <= {re.sub(r"/\d+", "/{id}", line) for line in sent}
