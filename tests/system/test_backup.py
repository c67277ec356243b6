import sqlite3
from contextlib import closing

import pytest

from benchmarks.site import Site, Student, wait_for
from summarizer import write_corpus
from tests.samples import voted_texts


@pytest.fixture
def code(site):
    write_corpus(voted_texts(6, voters=2), site.folder / "texts.jsonl")
    return site.add_study("class", site.folder / "texts.jsonl")


def test_a_backup_of_a_running_site_brings_everything_back(site, code, tmp_path_factory):
    backup, other = site.folder / "backup", Site(tmp_path_factory.mktemp("other"))
    with site.serving():
        student, other.token = Student(site, code), site.token
        student.vote()
        site.run("backup", "--output", backup)
        assert "Stop it first" in site.attempt("restore", backup, "--overwrite").stderr
    other.run("restore", backup)
    assert other.run("export", "--study", "class") == site.run("export", "--study", "class")
    with other.serving():
        student.client.close()
        student.client.port = other.port
        student.vote()
        wait_for(lambda: other.is_current("class"))
    assert "already holds data" in other.attempt("restore", backup).stderr
    other.run("restore", backup, "--overwrite")
    assert other.run("export", "--study", "class") == site.run("export", "--study", "class")


def test_a_file_that_cannot_be_restored_changes_nothing(site, code):
    backup, before = site.folder / "backup", site.run("export", "--study", "class")
    site.run("backup", "--output", backup)
    (site.folder / "cut").write_bytes(backup.read_bytes()[:50_000])
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'annotator', '9999_x', '')")
    for name, cause in [("cut", "damaged"), ("texts.jsonl", "not a backup"), ("backup", "later")]:
        assert cause in site.attempt("restore", site.folder / name, "--overwrite").stderr
    assert site.run("export", "--study", "class") == before


def test_import_names_the_option_that_settles_an_ambiguity(site):
    (site.folder / "a.csv").write_text("left,right\nOne here. Two here.,Three there. Four there.\n")
    command = ["import", site.folder / "a.csv", "--study", "class", "--language", "en"]
    assert "--text-column with one of: left, right" in site.attempt(*command).stderr
    site.run(*command, "--text-column", "right")
    summaries = site.run("export", "--study", "class", "--format", "summaries")
    assert summaries.splitlines()[1] == "Three there."
