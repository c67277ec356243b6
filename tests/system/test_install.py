"""The product as installed: outside the checkout, read-only, and with its settings."""

import os
import re
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from shutil import which
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from benchmarks.site import Student
from benchmarks.waiting import wait_for

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


@pytest.fixture
def site(unused_site):
    return unused_site


@pytest.fixture
def without_privilege():
    """A prefix under which file permissions bind, as they do not for root."""
    if os.geteuid():
        return []
    if not which("unshare") or subprocess.run(["unshare", "--user", "true"]).returncode:
        pytest.skip("as root, needs user namespaces")
    return ["unshare", "--user"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """Commit the working tree to a repository of its own, which leaves out what git ignores."""
    if not which("git"):
        pytest.skip("needs git")
    repository = folder / "repository.git"
    git = ["git", f"--git-dir={repository}", "-c", "user.name=test", "-c", "user.email=test@test"]
    subprocess.run([*git, "init", "--quiet", "--bare"], check=True)
    for words in (["add", "."], ["commit", "--quiet", "--no-gpg-sign", "--message", "All"]):
        subprocess.run([*git, "--work-tree=.", *words], cwd=ROOT, check=True)
    return f"git+{repository.as_uri()}"


def install(source, target):
    """Return the names of the files that it puts into the two packages."""
    subprocess.run([*PIP, "install", *OFFLINE, "--target", target, source], check=True)
    files = (file for name in ("annotator", "summarizer") for file in (target / name).rglob("*"))
    return {file.relative_to(target) for file in files}


@pytest.mark.sqlite
def test_a_read_only_install_runs_the_whole_product(site, without_privilege):
    target = site.folder / "installed"
    from_wheel = install(wheel(site.folder), site.folder / "from wheel")
    assert install(git_url(site.folder), target) == from_wheel
    subprocess.run(["chmod", "-R", "a-w", target], check=True)
    site.command = [*without_privilege, sys.executable, str(target / "bin/sumvote")]
    site.environment |= {"PYTHONPATH": str(target), "XDG_CACHE_HOME": str(site.folder / "cache")}
    where = "import annotator, summarizer; print(annotator.__file__, summarizer.__file__)"
    assert site.run("shell", "--command", where).count(str(target)) == 2
    with site.serving("--demo", "--processes", "1"):
        link = re.search(r"demo-ja: (\S+)", site.log)[1]
        browser = build_opener(ProxyHandler({}))
        page = browser.open(Request(link, headers={"Accept-Language": "ja"})).read().decode()
        assert "送信" in page
        files = re.findall(r'"(/static/[^"]+)"', page)
        assert len(files) > 1
        assert all(browser.open(site.url + path).read() for path in files)
        for page in ("", "CHANGELOG.md", "README.md", "docs/images/dov.png"):
            assert browser.open(f"{site.url}/manual/{page}").read()
        Student(site, link.rpartition("/")[2]).vote()
        wait_for(lambda: site.is_current("demo-ja"), 300)  # compiles into the user's cache
    assert "Traceback" not in site.log


@pytest.mark.sqlite
def test_an_unwritable_data_folder_gets_one_sentence(site, without_privilege):
    (site.folder / "data").mkdir(0o500)
    site.command = [*without_privilege, *site.command]
    done = site.attempt("serve")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "Permission denied" in done.stderr


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@localhost/db"),
        ("DATABASE_URL", "postgresql://me:hunter2@localhost:port/db"),
        ("DATABASE_URL", "postgresql://me:hunter2@localhost"),
        ("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1:{closed}/db"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@localhost/first"),
        ("SUMVOTE_PUBLIC_URL", "example.org"),
        ("SUMVOTE_PUBLIC_URL", "https://[example.org"),
        ("SUMVOTE_HOSTS", "https://example.org"),
        ("SUMVOTE_SECRET_KEY", "hunter2"),
    ],
)
def test_a_bad_setting_gets_one_sentence_without_its_password(site, name, value):
    site.environment[name] = value.format(closed=site.port)
    done = site.attempt("serve")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert name in done.stderr
    assert "hunter2" not in done.stderr


@pytest.mark.sqlite
def test_behind_an_https_proxy_the_deployment_checks_are_clean(site):
    site.environment["SUMVOTE_PUBLIC_URL"] = "https://example.org/vote"
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING")

    def fetch(**headers):
        client = HTTPConnection("127.0.0.1", site.port)
        client.request("GET", "/vote/signin/", headers={"Host": "example.org", **headers})
        return client.getresponse()

    with site.serving("--no-worker", "--processes", "1"):
        for answer in (fetch(), fetch(**{"X-Forwarded-Proto": "https"})):
            assert answer.status == 200
            assert "Secure" in answer.headers["Set-Cookie"]
            assert answer.headers["Strict-Transport-Security"] == "max-age=86400"
        plain = fetch(**{"X-Forwarded-Proto": "http"})
        assert plain.headers["Location"] == "https://example.org/vote/signin/"
