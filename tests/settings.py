"""The site's settings, with a data folder that is thrown away."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="sumvote-tests-")
os.environ["SUMVOTE_DATA"] = _folder.name

from annotator.settings import *  # noqa: E402, F403
from annotator.settings import DATA_DIR, DATABASES  # noqa: E402

SECRET_KEY = "for tests"
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "sumvote.sqlite3"}  # threads must share it
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # quick
