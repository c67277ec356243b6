"""Real processes fail during voting. `voting` then checks every ballot and the rankings."""

import os
import signal
from contextlib import ExitStack

import psutil
import pytest

from benchmarks.services import Postgres, running_services
from benchmarks.site import Site
from benchmarks.waiting import wait_for
from summarizer import write_corpus
from tests.samples import voted_texts
from tests.system.faults import child_of, open_class, small_disk, voting


def is_training(site):
    return any(site.get("status")["workers"].values())


def kill_children(server, *words):
    for child in [child_of(server, word) for word in words]:
        for process in [*child.children(), child]:
            process.kill()


def test_killed_workers_cost_no_request_and_a_killed_web_server_no_ballot(site):
    code = open_class(site)
    with site.serving() as server, voting(site, code) as class_:
        wait_for(lambda: is_training(site))
        kill_children(server, "quick", "long")
        class_.goes_on()
        assert not class_.failures
        kill_children(server, "granian")
    assert class_.failures
    assert site.log.count("starting it again") == 3


@pytest.mark.sqlite
def test_a_killed_serve_leaves_no_orphan_and_starts_again(site):
    code = open_class(site)
    with site.serving() as first, ExitStack() as later, voting(site, code):
        wait_for(lambda: is_training(site))
        family = psutil.Process(first.pid).children(recursive=True)
        os.kill(first.pid, signal.SIGKILL)
        wait_for(lambda: not any(map(is_alive, family)), 20)
        later.enter_context(site.serving())


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.postgresql
def test_redis_stopped_and_emptied(site, services):
    code = open_class(site)
    with site.serving(), voting(site, code) as class_:
        wait_for(lambda: is_training(site))
        for _ in range(2):  # to meet the worker at different points
            services.redis.stop()
            try:
                wait_for(lambda: "broker" in site.get("status")["trouble"])
            finally:
                services.redis.start()
            wait_for(lambda: site.get("status")["ok"])
    assert not class_.failures


@pytest.mark.postgresql
def test_postgresql_restarted(tmp_path):
    with running_services() as services:
        site = Site(tmp_path, services)
        code = open_class(site)
        with site.serving(), voting(site, code) as class_:
            wait_for(lambda: is_training(site))
            services.postgres.stop()
            wait_for(lambda: len(class_.failures) > 20)
            services.postgres.start()
    assert "starting it again" not in site.log


@pytest.mark.postgresql
def test_a_writer_that_hangs_is_cut_off(site):
    script = """
from annotator.db.transactions import writing
with writing():
    print("holding", flush=True)
    import time; time.sleep(600)
"""
    code = open_class(site)
    with site.serving(), ExitStack() as later, voting(site, code):
        later.enter_context(site.running("shell", "--command", script))
        wait_for(lambda: "holding" in (site.folder / "shell.log").read_text())


def vote_until_refused(class_, disk):
    """Files have spare room, and free some as they go, so a full disk bites only after a while."""
    wait_for(lambda: disk.fill() or len(class_.failures) > 20)
    disk.clear()


@pytest.mark.sqlite
def test_a_full_disk_under_sqlite(unused_site):
    site = unused_site
    with small_disk(site.folder / "data") as disk:
        site.command = [*disk.prefix, *site.command]
        code = open_class(site)
        with site.serving(), voting(site, code) as class_:
            wait_for(lambda: is_training(site))
            vote_until_refused(class_, disk)


@pytest.mark.postgresql
def test_a_full_disk_under_postgresql(tmp_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("postgres")
    with (
        small_disk(folder / "data") as disk,
        running_services(Postgres(folder, disk.prefix, "-c max_wal_size=64MB")) as services,
    ):
        site = Site(tmp_path, services)
        code = open_class(site)
        with site.serving(), voting(site, code) as class_:
            wait_for(lambda: is_training(site))
            vote_until_refused(class_, disk)
            if services.postgres.process.poll() is not None:  # it stops if its log cannot grow
                services.postgres.start()


def test_tasks_delivered_many_times_to_two_workers(site):
    script = """
from annotator.workers.app import app
from annotator.texts.uploads import ReadOptions, Source, request_import
from annotator.models import Study
source = Source("more.jsonl", open("%s", "rb").read())
task = request_import(Study.objects.create(name="other"), [source], ReadOptions())
for queue in ["quick", "long"] * 25:
    app.send_task("import", [task.pk], queue=queue)
"""
    write_corpus(voted_texts(40), more := site.folder / "more.jsonl")
    code = open_class(site)
    with site.serving(), site.running("worker"), voting(site, code):
        wait_for(lambda: len(site.get("status")["workers"]) == 4)
        site.run("shell", "--command", script % more)
        wait_for(lambda: not site.get("status")["unfinished_tasks"])
        imported = site.results("other", "imports/1")
        assert (imported["texts"], imported["ballots"], imported["unchanged"]) == (40, 280, 0)
    assert "starting it again" not in site.log
    assert "Traceback" not in site.log + (site.folder / "worker.log").read_text()


@pytest.mark.sqlite
def test_a_task_that_always_fails(site):
    texts = [*voted_texts(1, genre="damaged"), *voted_texts(5, seed=1, genre="sound")]
    write_corpus(texts, site.folder / "other.jsonl")
    site.add_study("other", site.folder / "other.jsonl")
    damage = "Text.objects.filter(genre__name='damaged').update(extra=1)"
    site.run("shell", "--command", f"from annotator.models import Text; {damage}")
    code = open_class(site)

    def given_up():
        failing = site.get("status")["failing_jobs"]
        return [job for job in failing if job["given_up"]] if len(failing) == 2 else []

    with site.serving(), voting(site, code):
        wait_for(lambda: len(given_up()) == 2)
        assert {(job["genre"], job["error"][:9]) for job in given_up()} == {
            ("damaged", "TypeError")
        }
        assert site.results("other", "dov")["sound"]["current"]
    assert site.log.count("Failed: ") == 2 * 5
