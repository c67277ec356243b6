"""PostgreSQL and Redis servers of our own, on loopback, which end with the block."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import psutil
import psycopg
from redis import Redis as RedisClient
from redis import RedisError

from benchmarks.waiting import wait_for

# Debian keeps the server's programs off the PATH.
DEBIAN = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
INITDB = shutil.which("initdb", path=os.pathsep.join([*os.get_exec_path(), *DEBIAN]))
REDIS_SERVER = shutil.which("redis-server")
AVAILABLE = bool(INITDB and REDIS_SERVER)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Postgres:
    def __init__(self, folder: Path, prefix: Sequence[str] = (), settings: str = "") -> None:
        """Keep its files in `folder`/data. A prefix is a command that runs it as another user."""
        self.port, self._prefix, self._password = free_port(), prefix, secrets.token_hex()
        self._settings = settings
        self._programs = Path(str(INITDB)).parent
        (folder / "password").write_text(self._password)
        self._options: dict[str, Any] = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0 and not prefix:  # it refuses to run as root
            self._options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        options = "--username=sumvote --auth=scram-sha-256 --pwfile=password --no-sync -E UTF8"
        subprocess.run(
            [*prefix, str(INITDB), *options.split(), "data"], check=True, **self._options
        )

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://sumvote:{self._password}@127.0.0.1:{self.port}/{database}"

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= {self._settings}"
        command = [*self._prefix, f"{self._programs}/postgres", "-D", "data", *options.split()]
        self.process = psutil.Popen(command, stderr=subprocess.DEVNULL, **self._options)
        wait_for(self._answers, pause=0.02)

    def stop(self) -> None:
        """Stop at once, as in a crash: the next start recovers from the log."""
        with suppress(psutil.NoSuchProcess):
            self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def new_database(self, template: str = "template1") -> str:
        name = f"site_{secrets.token_hex(6)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError("PostgreSQL did not start.")
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True
        return False


class Redis:
    def __init__(self) -> None:
        self.port, self._numbers = free_port(), count()

    def start(self) -> None:
        options = f"--bind 127.0.0.1 --port {self.port} --databases 1000".split()
        command = [str(REDIS_SERVER), *options, "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(self._answers, pause=0.02)

    def stop(self) -> None:
        """Stop, which also empties it."""
        self.process.kill()
        self.process.wait()

    def new_database(self) -> str:
        return f"redis://127.0.0.1:{self.port}/{next(self._numbers)}"

    def _answers(self) -> bool:
        with suppress(RedisError), RedisClient("127.0.0.1", self.port) as client:
            return bool(client.ping())
        return False


@dataclass
class Services:
    postgres: Postgres
    redis: Redis

    def for_new_site(self) -> dict[str, str]:
        urls = self.postgres.new_database(), self.redis.new_database()
        return dict(zip(("DATABASE_URL", "REDIS_URL"), urls, strict=True))


@contextmanager
def running_services(postgres: Postgres | None = None) -> Iterator[Services]:
    with tempfile.TemporaryDirectory(prefix="sumvote-postgres-") as folder:
        services = Services(postgres or Postgres(Path(folder)), Redis())
        services.postgres.start()
        services.redis.start()
        try:
            yield services
        finally:
            services.postgres.stop()
            services.redis.stop()
