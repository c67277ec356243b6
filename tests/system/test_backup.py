import sqlite3
import sys
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from shutil import copy, copytree

import pytest
from django.conf import settings

from benchmarks.researcher import Researcher
from benchmarks.site import Site, Student
from benchmarks.waiting import wait_for
from summarizer import write_corpus
from tests.samples import voted_texts


@pytest.fixture
def code(site):
    write_corpus(voted_texts(6, voters=2), site.folder / "texts.jsonl")
    return site.add_study("class", site.folder / "texts.jsonl")


def test_a_backup_of_a_running_site_brings_everything_back(site, code, services, tmp_path_factory):
    backup, other = site.folder / "backup", Site(tmp_path_factory.mktemp("other"), services)
    with site.serving("--no-worker", "--processes", "1"), Researcher(site) as researcher:
        student, other.token = Student(site, code), site.token
        student.vote()
        site.run("backup", "--output", backup)
        assert "Stop it first" in site.attempt("restore", backup, "--overwrite").stderr
        assert not researcher.get(f"{site.url}/studies/class/").history  # still signed in
    with closing(sqlite3.connect(backup)) as database:  # a backup signs nobody in
        assert not database.execute("SELECT * FROM django_session").fetchall()
    backed_up = site.run("export", "--study", "class")
    other.run("restore", backup)
    assert other.run("export", "--study", "class") == backed_up
    with other.serving("--processes", "1"):
        student.client.close()
        student.client.port = other.port
        student.vote()
        wait_for(lambda: other.is_current("class"))
    assert "already holds data" in other.attempt("restore", backup).stderr

    later = other.run("export", "--study", "class")
    said = other.run("restore", backup, "--overwrite")
    assert other.run("export", "--study", "class") == backed_up != later
    (kept,) = (other.folder / "data/backups").iterdir()  # what it replaced
    assert str(kept) in said
    other.run("restore", kept, "--overwrite")
    assert other.run("export", "--study", "class") == later


@pytest.fixture(params=["this folder", pytest.param("another", marks=pytest.mark.postgresql)])
def neighbour(request, site, tmp_path_factory):
    """Runs commands on the site's data, from its own folder or as another machine would."""
    other = Site(tmp_path_factory.mktemp("neighbour"))
    other.environment = dict(site.environment)
    if request.param == "another":
        other.environment["SUMVOTE_DATA"] = str(other.folder / "data")
    return other


def test_restore_refuses_to_run_beside_a_worker(site, code, neighbour):
    site.run("backup", "--output", backup := site.folder / "backup")
    with neighbour.running("worker"):
        wait_for(Path(neighbour.environment["SUMVOTE_DATA"], "worker.alive").exists)
        assert "Stop it first" in site.attempt("restore", backup, "--overwrite").stderr
    site.run("restore", backup, "--overwrite")


def test_nothing_starts_during_a_restore(site, code, neighbour):
    script = """
import time
from annotator.server import restore
restore.shutil.copyfile = lambda *_: print("copying", flush=True) or time.sleep(600)
from django.core.management import call_command
call_command("restore", "a large backup", "--overwrite")
"""
    with site.running("shell", "--command", script):
        wait_for(lambda: "copying" in (site.folder / "shell.log").read_text())
        for command in ("token", "worker"):
            assert "restore is in progress" in neighbour.attempt(command).stderr
    neighbour.run("token")


def everything(site):
    script = """
from django.apps import apps
for model in apps.get_app_config("annotator").get_models(include_auto_created=True):
    print(list(model._base_manager.order_by("pk").values()))
"""
    return site.run("shell", "--command", script)


@pytest.mark.postgresql
def test_a_backup_moves_from_sqlite_to_postgresql_and_back(unused_site, tmp_path_factory):
    site = unused_site
    first, last = (Site(tmp_path_factory.mktemp("sqlite")) for _ in range(2))
    extra = {"z": 1e100, "a": {"日本": [1.0, None]}}
    write_corpus(voted_texts(6, voters=2, extra=extra), first.folder / "texts.jsonl")
    code = first.add_study("class", first.folder / "texts.jsonl")
    with first.serving("--processes", "1"):
        Student(first, code).vote()
        wait_for(lambda: first.is_current("class"))
    for source, target in pairwise([first, site, last]):
        source.run("backup", "--output", source.folder / "backup")
        target.run("restore", source.folder / "backup")
        assert everything(target) == everything(first)
    with site.serving("--no-worker", "--processes", "1"):
        Student(site, code).vote()  # new rows get new ids
        elsewhere = Site(tmp_path_factory.mktemp("elsewhere"))
        elsewhere.environment["DATABASE_URL"] = site.environment["DATABASE_URL"]
        refused = elsewhere.attempt("restore", first.folder / "backup", "--overwrite")
        assert "Stop it first" in refused.stderr


LATER_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("annotator", "%s")]
    operations = [migrations.RunSQL("UPDATE annotator_text SET title = 'upgraded'")]
"""


def later_release(site):
    """Return the command of a release that has one more migration."""
    later = site.folder / "later"
    copytree(settings.CODE_DIR / "annotator", later / "annotator")
    last = max((later / "annotator/migrations").glob("0*.py")).stem
    (later / "annotator/migrations/9999_later.py").write_text(LATER_MIGRATION % last)
    return [sys.executable, copy(site.command[1], later)]


@pytest.mark.postgresql
def test_a_worker_leaves_an_upgrade_to_the_site_and_waits(site, code, tmp_path_factory):
    machine = Site(tmp_path_factory.mktemp("worker"))
    machine.command = site.command = later_release(site)
    machine.environment = site.environment | {"SUMVOTE_DATA": str(machine.folder / "data")}
    with machine.running("worker"):
        assert "Waiting" in wait_for((machine.folder / "worker.log").read_text)
        site.run("token")
        wait_for((machine.folder / "data/worker.alive").exists)
    assert [(s.folder / "data/backups").exists() for s in (site, machine)] == [True, False]


def test_an_upgrade_takes_a_backup_first_which_opens_in_both_releases(site, code):
    before, today = site.run("export", "--study", "class"), site.command
    site.command = later_release(site)
    after = site.run("export", "--study", "class")
    assert after.count("upgraded") == 6
    (backup,) = (site.folder / "data/backups").iterdir()
    site.run("restore", backup, "--overwrite")
    assert site.run("export", "--study", "class") == after

    site.command = today
    assert "later sumvote" in site.attempt("export", "--study", "class").stderr
    again = Site(site.folder / "again")
    again.run("restore", backup)
    assert again.run("export", "--study", "class") == before


def test_a_file_that_cannot_be_restored_changes_nothing(site, code):
    backup, before = site.folder / "backup", site.run("export", "--study", "class")
    site.run("backup", "--output", backup)
    (site.folder / "cut").write_bytes(backup.read_bytes()[:50_000])
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'annotator', '9999_x', '')")
    for name, cause in [("cut", "damaged"), ("texts.jsonl", "not a backup"), ("backup", "later")]:
        assert cause in site.attempt("restore", site.folder / name, "--overwrite").stderr
    assert site.run("export", "--study", "class") == before


@pytest.mark.sqlite
def test_import_names_the_option_that_settles_an_ambiguity(site):
    (site.folder / "a.csv").write_text("left,right\nOne here. Two here.,Three there. Four there.\n")
    command = ["import", site.folder / "a.csv", "--study", "class", "--language", "en"]
    assert "--text-column with one of: left, right" in site.attempt(*command).stderr
    site.run(*command, "--text-column", "right")
    summaries = site.run("export", "--study", "class", "--format", "summaries")
    assert summaries.splitlines()[1] == "Three there."
