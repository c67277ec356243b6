"""Django's settings. What an administrator may change comes from SUMVOTE_* variables."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import environ
from django.utils.functional import lazy
from platformdirs import user_data_dir

env = environ.Env()

CODE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env.str("SUMVOTE_DATA", "") or user_data_dir("sumvote")).expanduser().resolve()

DEBUG = False
# Read on first use, so that a command which needs no data folder makes none.
SECRET_KEY = lazy(cache((DATA_DIR / "secret").read_text), str)()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("SUMVOTE_HOSTS", default=[])]

INSTALLED_APPS = [
    "annotator",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
ROOT_URLCONF = "annotator.urls"

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "sumvote.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction fails at once if another wrote since it first read.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # A commit returns once it is on disk. macOS needs fullfsync for that.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A checkout keeps these two folders at its top; a wheel carries them inside the package.
_ASSETS = CODE_DIR / "annotator" if (CODE_DIR / "annotator/templates").is_dir() else CODE_DIR
_PLOTLY = Path(getattr(find_spec("plotly"), "origin", "")).with_name("package_data")
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
            ],
        },
    }
]
STATIC_URL = "static/"
STATICFILES_DIRS = [_ASSETS / "static", ("plotly", _PLOTLY)]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語")]
LOCALE_PATHS = [CODE_DIR / "annotator/locale"]
TIME_ZONE = "UTC"

LOGIN_URL = "signin"
# Browsers share cookies among a host's ports, so Django's usual names could collide.
SESSION_COOKIE_NAME = "sumvote_session"
CSRF_COOKIE_NAME = "sumvote_csrf"
LANGUAGE_COOKIE_NAME = "sumvote_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "style-src": ["'self'", "'unsafe-inline'"],  # Plotly styles its figures inline
        "img-src": ["'self'", "data:", "blob:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}},
}
