"""What the web server runs: `gateway`, which calls the WSGI `application`."""

import gc
import os
import sys
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from annotator.server import restore_lock  # noqa: F401  (registers its check of each connection)
from annotator.server.watchdog import end_with_supervisor

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.settings")
site = get_wsgi_application()

from annotator.voting.shortcuts import VotingGateway  # noqa: E402  (it needs the models loaded)

end_with_supervisor()
# A full garbage collection stops every thread, so it need not visit what lives as long as we do.
# Collecting less often is no option: a request is in a reference cycle, with its whole body.
reverse("health")  # which imports every view
gc.freeze()
# A ballot gives up the interpreter at each query. While a heavy page is being made on another
# thread, it would wait the usual 5 ms each time to get it back.
sys.setswitchinterval(0.0003)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Serve under the public URL's subpath, whether or not a proxy has taken it off."""
    if settings.SUBPATH and f"{environ['PATH_INFO']}/".startswith(f"{settings.SUBPATH}/"):
        environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(settings.SUBPATH)
    # The proxy holds the certificate. One that does not name the scheme must not cause a loop.
    if settings.SECURE_SSL_REDIRECT and environ.get("HTTP_X_FORWARDED_PROTO") != "http":
        environ["wsgi.url_scheme"] = "https"
    return site(environ, start_response)


gateway = VotingGateway(application)
