import os
import subprocess
from contextlib import contextmanager, suppress
from shutil import which
from urllib.parse import urlsplit

import psycopg
import pytest

from benchmarks.services import free_port
from benchmarks.waiting import wait_for
from tests.system.faults import open_class, voting

PGBOUNCER = which("pgbouncer") or which("pgbouncer", path="/usr/sbin")
pytestmark = [pytest.mark.postgresql, pytest.mark.skipif(not PGBOUNCER, reason="needs pgbouncer")]


@contextmanager
def pooled(site, options):
    """Put a PgBouncer between the site and its database."""
    url, port = urlsplit(site.environment["DATABASE_URL"]), free_port()
    (config := site.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={url.port} user=sumvote password={url.password}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\ndefault_pool_size = 40\n{options}\n"
    )
    through = site.environment["DATABASE_URL"] = f"postgresql://sumvote@127.0.0.1:{port}{url.path}"

    def answers():
        with suppress(psycopg.OperationalError), psycopg.connect(through):
            return True

    user = ["--user", "nobody"] * (os.geteuid() == 0)  # it refuses to run as root
    with subprocess.Popen([PGBOUNCER, "--quiet", *user, config]) as pooler:
        try:
            wait_for(answers, 20)
            yield
        finally:
            pooler.kill()


@pytest.mark.parametrize("order", ["", "server_round_robin = 1\nmin_pool_size = 3"])
def test_transaction_mode_is_refused_before_any_lock_is_taken(site, order):
    direct = site.environment["DATABASE_URL"]
    with pooled(site, f"pool_mode = transaction\n{order}"), psycopg.connect(direct) as database:
        done = site.attempt("token")
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert "pool_mode to session" in done.stderr
        locks = "pg_locks JOIN pg_database d ON database = d.oid AND datname = current_database()"
        assert not database.execute(f"SELECT 1 FROM {locks} WHERE locktype = 'advisory'").fetchall()


def test_session_mode_works(unused_site):
    site = unused_site  # so that it migrates through the pooler too
    with pooled(site, "pool_mode = session"):
        code = open_class(site)
        with site.serving("--processes", "1"), voting(site, code):
            site.run("backup", "--output", site.folder / "backup")
        site.run("restore", site.folder / "backup", "--overwrite")
