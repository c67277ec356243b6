"""Django's settings. What an administrator may change is read in `environment`."""

from datetime import timedelta
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

from django.utils.functional import lazy

from annotator import environment
from annotator.server.limits import STAFF_LIMITS

CODE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = environment.data_folder()
DATABASES = {"default": environment.database(DATA_DIR)}
if "postgresql" in DATABASES["default"]["ENGINE"]:  # only `db.sql`'s cursors can prepare
    DATABASES["default"]["OPTIONS"].setdefault("prepare_threshold", 2)
REDIS_URL = environment.redis_url()

DEBUG = False
# Read on first use, so that a command which needs no data folder makes none.
_stored_secret = lazy(cache(partial(environment.stored_secret, DATA_DIR)), str)
SECRET_KEY = environment.given_secret() or _stored_secret()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.further_hosts()]

_public = environment.public_url()
PUBLIC_ORIGIN = _public.netloc and f"{_public.scheme}://{_public.netloc.lower()}"
SUBPATH = _public.path.rstrip("/")
if _public.hostname:
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN]
    FORCE_SCRIPT_NAME = SUBPATH or None
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = LANGUAGE_COOKIE_PATH = SUBPATH or "/"
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"
SECURE_SSL_HOST = _public.netloc
SECURE_HSTS_SECONDS = 24 * 3600 if SECURE_SSL_REDIRECT else 0
SILENCED_SYSTEM_CHECKS = [
    # These advise HSTS for subdomains and for good. The host may be a whole university's.
    "security.W005",
    "security.W021",
    "axes.W006",  # advises throttling by address
]

INSTALLED_APPS = [
    "annotator",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "axes",
    "ninja",  # so that the API's page takes its script from here, not from another host
]
MIDDLEWARE = [
    "annotator.middleware.OwnHosts",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "annotator.middleware.ContentSecurityPolicy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "annotator.middleware.BodyLimits",  # before the CSRF check, which reads the body
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "annotator.middleware.DatabaseFaults",
]
# An upload stays in memory: as temporary files, a large folder would use up the open files allowed.
FILE_UPLOAD_MAX_MEMORY_SIZE = max(STAFF_LIMITS.values())
DATA_UPLOAD_MAX_MEMORY_SIZE = 25_000_000  # without its files; a pasted text may be long
DATA_UPLOAD_MAX_NUMBER_FILES = 5000
ROOT_URLCONF = "annotator.urls"

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A checkout keeps the templates, static files and manual at its top; a wheel, inside the package.
ASSETS_DIR = CODE_DIR / "annotator" if (CODE_DIR / "annotator/templates").is_dir() else CODE_DIR
_PLOTLY = Path(getattr(find_spec("plotly"), "origin", "")).with_name("package_data")
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "annotator.pages.filters",
            ],
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "annotator.manual.links.help_links",
            ],
        },
    }
]
STATIC_URL = f"{SUBPATH}/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("plotly", _PLOTLY)]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語")]
LOCALE_PATHS = [CODE_DIR / "annotator/locale"]
TIME_ZONE = "UTC"

LOGIN_URL = "signin"
LOGIN_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
# Throttled by account and never by address, since a whole campus may share one.
AXES_LOCKOUT_PARAMETERS = ["username"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
# Browsers share cookies among a host's ports, so Django's usual names could collide.
SESSION_COOKIE_NAME = "sumvote_session"
CSRF_COOKIE_NAME = "sumvote_csrf"
LANGUAGE_COOKIE_NAME = "sumvote_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; "
    "style-src 'self' 'unsafe-inline'; "  # Plotly styles its figures inline
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "axes": {"level": "ERROR"}},
}
