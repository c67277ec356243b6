"""Requests generated from the OpenAPI document get no 500 and no hang."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.site import Student
from summarizer import write_corpus
from tests.samples import voted_texts

OPTIONS = "--checks not_a_server_error --seed 0 --max-examples 12 --request-timeout 30 --no-color"


# PostgreSQL refuses more values than SQLite. Students' requests run on both, for their plain SQL.
@pytest.mark.parametrize("caller", ["student", pytest.param("staff", marks=pytest.mark.postgresql)])
def test_generated_requests(site, caller):
    write_corpus(voted_texts(6, voters=2), site.folder / "texts.jsonl")
    code = site.add_study("class", site.folder / "texts.jsonl")
    # Most requests name a study and a text that exist, so that they get past the lookup.
    (site.folder / "schemathesis.toml").write_text('[parameters]\nname = "class"\ntext_id = 1\n')
    with site.serving("--processes", "1"):
        token = site.token if caller == "staff" else Student(site, code).client.token
        routes = "--include-path-regex" if caller == "staff" else "--exclude-path-regex"
        command = [Path(sys.executable).with_name("schemathesis"), "run", *OPTIONS.split()]
        command += [f"{site.url}/api/openapi.json", "--header", f"Authorization: Bearer {token}"]
        command += [routes, "/studies/|/status", "--phases", "coverage,fuzzing"]
        done = subprocess.run(command, cwd=site.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr + site.log
    assert "Traceback" not in site.log
