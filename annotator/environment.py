"""What an administrator sets, read from the environment. A malformed value stops the start."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from environ import Env
from platformdirs import user_data_dir


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def data_folder() -> Path:
    return Path(variable("SUMVOTE_DATA") or user_data_dir("sumvote")).expanduser().resolve()


def further_hosts() -> list[str]:
    hosts = variable("SUMVOTE_HOSTS").replace(",", " ").split()
    if any("/" in host or (":" in host and not host.endswith("]")) for host in hosts):
        raise SystemExit("SUMVOTE_HOSTS must list names such as vote.example.org, without ports.")
    return hosts


def public_url() -> SplitResult:
    example = "https://example.org/vote"
    url = _url("SUMVOTE_PUBLIC_URL", ("http", "https"), example)
    if any(url) and (not url.hostname or url.username or url.query or url.fragment):
        raise SystemExit(f"SUMVOTE_PUBLIC_URL must be an address such as {example}.")
    return url


def redis_url() -> str:
    url = _url("REDIS_URL", ("redis", "rediss"), "redis://localhost:6379/0")
    if (number := url.path.strip("/")) and not number.isdecimal():
        raise SystemExit("REDIS_URL must end with a database's number, such as /0.")
    return url.geturl()


def database(folder: Path) -> dict[str, Any]:
    example = "postgresql://user:password@localhost/sumvote"
    if not any(_url("DATABASE_URL", ("postgres", "postgresql"), example)):
        return sqlite(folder / "sumvote.sqlite3")
    config: dict[str, Any] = Env.db_url_config(variable("DATABASE_URL"))
    if not config.get("NAME"):
        raise SystemExit(f"DATABASE_URL must name a database, as in {example}.")
    options = {"connect_timeout": 5, **config.get("OPTIONS", {}), "application_name": "sumvote"}
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction fails at once if another wrote since it first read.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # A commit returns once it is on disk. macOS needs fullfsync for that.
            # What is deleted, such as a participant who withdrew, is overwritten.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
                "PRAGMA secure_delete=ON"
            ),
        },
    }


def given_secret() -> str:
    if 0 < len(secret := variable("SUMVOTE_SECRET_KEY")) < 50:
        raise SystemExit("SUMVOTE_SECRET_KEY must be at least 50 random characters.")
    return secret


def stored_secret(folder: Path) -> str:
    """Return the data folder's secret, generating it the first time."""
    file = folder / "secret"
    if not file.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as drafts:
            draft = Path(drafts, "secret")
            draft.touch(0o600)
            draft.write_text(secrets.token_urlsafe(50))
            draft.rename(file)
    return file.read_text()


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    with suppress(ValueError):  # the value is not repeated, since it may hold a password
        url = urlsplit(variable(name))
        if not any(url) or (url.scheme in schemes and url.port != 0):
            return url
    raise SystemExit(f"{name} must be an address such as {example}.")
