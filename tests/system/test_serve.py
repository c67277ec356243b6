import os
import pty
import re
import signal
import socket
import subprocess
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil
import pytest

from benchmarks.site import Student
from benchmarks.waiting import wait_for
from tests.system.faults import ask, child_of, open_class

WEB_ONLY = ("--no-worker", "--processes", "1")


def assert_stops_everything(site, server, stop):
    family = psutil.Process(server.pid).children(recursive=True)
    stop()
    assert server.wait(20) == 0
    _, alive = psutil.wait_procs(family, 5)
    assert not [process for process in alive if process.status() != psutil.STATUS_ZOMBIE]
    assert "Traceback" not in site.log


@pytest.mark.sqlite
def test_a_first_start_prints_working_links_and_ctrl_c_stops_everything(unused_site):
    site = unused_site
    with site.serving("--demo") as server:
        browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
        pages = [browser.open(url).read().decode() for url in re.findall(r"http://\S+", site.log)]
        assert ["ballot-bar" in page for page in pages] == [True, True, False]
        assert "Sign in as admin" in pages[2]
        wait_for(lambda: site.is_current("demo-en") and site.is_current("demo-ja"))
        assert child_of(server, "quick").nice() > psutil.Process(server.pid).nice()
        assert_stops_everything(site, server, lambda: os.killpg(server.pid, signal.SIGINT))
    for name in ("", "secret", "sumvote.sqlite3"):  # private to their owner
        assert (site.folder / "data" / name).stat().st_mode & 0o077 == 0


@pytest.mark.sqlite
def test_a_sign_in_link_is_printed_only_at_first_or_to_a_terminal(site):
    with site.serving(*WEB_ONLY):
        first = re.search(r"/signin/\w+", site.log)[0]
        assert ask(site, "GET", first).status == 200
    with site.serving(*WEB_ONLY):
        assert "/signin/" not in site.log
        assert "sumvote signin" in site.log
        assert ask(site, "GET", first).status == 403

    screen, terminal = pty.openpty()
    command = [*site.command, "serve", *WEB_ONLY, "--port", str(site.port)]
    with subprocess.Popen(command, env=site.environment, stdout=terminal) as server:
        os.close(terminal)
        try:
            with os.fdopen(screen) as lines:
                assert "/signin/" in next(line for line in lines if "sign-in" in line)
        finally:
            server.terminate()


@pytest.mark.sqlite
def test_voting_goes_on_while_a_worker_hangs_and_sigterm_stops_its_successor(site):
    code = open_class(site)
    with site.serving("--processes", "1") as server:
        wait_for(lambda: site.is_current("class"))
        worker = child_of(server, "quick")
        worker.suspend()
        Student(site, code).vote()
        assert not site.is_current("class")
        worker.kill()
        wait_for(lambda: site.is_current("class"))
        assert_stops_everything(site, server, server.terminate)


@pytest.mark.sqlite
def test_a_second_serve_or_a_taken_port_gets_one_sentence(site):
    with site.serving(*WEB_ONLY):
        second = site.attempt("serve", "--port", site.port)
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = site.attempt("serve", "--port", other.getsockname()[1])
    for done, cause in [(second, "already serving"), (taken, "already in use")]:
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert cause in done.stderr


@pytest.mark.sqlite
def test_commands_name_what_is_wrong(site):
    corpus = site.folder / "texts.jsonl"
    corpus.write_text('{"text": "Fine.", "language": "en"}\n{"title": "No text"}\n')
    assert "texts.jsonl, line 2" in site.attempt("import", corpus, "--study", "class").stderr
    assert 'no study named "class"' in site.attempt("export", "--study", "class").stderr


@pytest.mark.sqlite
def test_withdrawal_leaves_no_trace_in_the_data_folder(site):
    script = """
from annotator.models import Study
from annotator.students import roster_reading, roster, withdrawal
study = Study.objects.create(name="class")
roster.add_students(study, roster_reading.read_sheet("S2027001 Leaving\\nS2027002 Staying").lines())
withdrawal.withdraw(study.annotators.filter(name="Leaving"))
import os; os._exit(0)  # closing the database would tidy up by itself
"""
    site.run("shell", "--command", script)
    stored = b"".join(file.read_bytes() for file in (site.folder / "data").glob("*sqlite3*"))
    assert (b"Leaving" in stored, b"Staying" in stored) == (False, True)


@pytest.mark.sqlite
def test_the_web_process_loads_neither_numba_nor_scikit_learn(site):
    script = """
import sys
from django.test import Client
import annotator.wsgi
from annotator.accounts.credentials import administrator
from annotator.texts.demo import open_demo
open_demo()
client = Client(headers={"Host": "localhost"})
client.force_login(administrator())
for path in ["", "distribution/", "texts/1/?shade=luhn&sentence=1", "experiments/"]:
    assert client.get("/studies/demo-en/" + path).status_code == 200
print(*sys.modules)
"""
    loaded = set(site.run("shell", "--command", script).split())
    assert loaded & {"summarizer", "numba", "sklearn", "celery"} == {"summarizer"}
