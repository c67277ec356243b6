"""The site's settings, with a data folder and a database that are thrown away.

With TEST_DATABASE=postgresql, the tests run on a PostgreSQL and a Redis that are started for them.
"""

import atexit
import os
import tempfile
from contextlib import ExitStack

from benchmarks import services

_stack = ExitStack()
atexit.register(_stack.close)

for _name in list(os.environ):  # a developer's own site must stay out of reach
    if _name.startswith("SUMVOTE_") or _name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[_name]
os.environ["SUMVOTE_DATA"] = _stack.enter_context(tempfile.TemporaryDirectory(prefix="sumvote-"))

WANTS_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"
SERVICES = None
if WANTS_POSTGRESQL and services.AVAILABLE:
    SERVICES = _stack.enter_context(services.running_services())
    os.environ.update(SERVICES.for_new_site())

from annotator.settings import *  # noqa: E402, F403
from annotator.settings import DATA_DIR, DATABASES  # noqa: E402

SECRET_KEY = "for tests"
if not SERVICES:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "sumvote.sqlite3"}  # threads must share it
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # quick
