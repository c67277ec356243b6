"""The scaled-out set-up. No image is built: the services' own commands run here instead."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path
from shutil import which
from tempfile import NamedTemporaryFile

import pytest
import yaml

from benchmarks.site import Site
from benchmarks.waiting import wait_for
from summarizer import write_corpus
from tests.samples import voted_texts
from tests.system.faults import open_class, voting

pytestmark = pytest.mark.postgresql
ROOT = Path(__file__).parents[2]
SHARED = ("DATABASE_URL", "REDIS_URL")


def compose_config(**variables):
    if not which("docker-compose"):
        pytest.skip("needs docker-compose")
    with NamedTemporaryFile() as empty:  # in place of a developer's own .env
        command = ["docker-compose", "--env-file", empty.name, "config"]
        environment = {"PATH": os.environ["PATH"], **variables}
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def described():
    return yaml.safe_load(compose_config(POSTGRES_PASSWORD="chosen").stdout)["services"]


def test_it_starts_only_with_a_password_and_publishes_only_the_site(described):
    assert "POSTGRES_PASSWORD" in compose_config().stderr
    assert [name for name, service in described.items() if "ports" in service] == ["web"]
    assert "127.0.0.1" in str(described["web"]["ports"])
    assert all("healthcheck" in service for service in described.values())
    assert described["worker"]["depends_on"]["web"]["condition"] == "service_healthy"


def is_healthy(site, service):
    kind, *words = service["healthcheck"]["test"]
    words = [word.replace("$$", "$").replace(":8000", f":{site.port}") for word in words]
    command = ["sh", "-c", *words] if kind == "CMD-SHELL" else [site.command[0], *words[1:]]
    return subprocess.run(command, env=site.environment, capture_output=True).returncode == 0


def rankings(site):
    wait_for(lambda: site.is_current("study"))
    return [
        site.results("study", f"texts/{text['id']}/ranking?method={method}")
        for text in site.results("study", "texts")
        for method in ("mc", "crowd")
    ]


def test_workers_that_share_no_folder_rank_as_one_does_on_sqlite(
    described, unused_site, tmp_path_factory
):
    site = unused_site
    texts = [text for n in range(3) for text in voted_texts(15, seed=n, genre=f"genre {n}")]
    write_corpus(texts, corpus := site.folder / "study.jsonl")
    single = Site(tmp_path_factory.mktemp("single"))
    single.add_study("study", corpus)
    with single.serving("--processes", "1"):
        expected = rankings(single)

    web, worker = described["web"], described["worker"]
    machines = [Site(tmp_path_factory.mktemp("worker")) for _ in range(2)]
    assert not is_healthy(site, web)
    assert not is_healthy(machines[0], worker)
    with ExitStack() as stack:
        processes = []
        for machine in machines:
            machine.environment |= {name: site.environment[name] for name in SHARED}
            processes.append(stack.enter_context(machine.running(*worker["command"][1:])))
        stack.enter_context(site.serving(*web["command"][2:], "--host", "127.0.0.1"))
        wait_for(lambda: all(is_healthy(machine, worker) for machine in machines))
        assert is_healthy(site, web)
        site.add_study("study", corpus)
        assert rankings(site) == expected
        with voting(site, open_class(site)):
            wait_for(lambda: sum(map(bool, site.get("status")["workers"].values())) >= 2)
            processes[0].kill()
