import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.settings")
site = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Serve under the public URL's subpath, whether or not a proxy has taken it off."""
    if settings.SUBPATH and f"{environ['PATH_INFO']}/".startswith(f"{settings.SUBPATH}/"):
        environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(settings.SUBPATH)
    return site(environ, start_response)
