"""Running the web server and the worker together, and restarting the one that dies."""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address

import psutil
from django.conf import settings
from django.db import DatabaseError

from annotator.errors import RefusalError
from annotator.models import Heartbeat

RESTART_SECONDS = 2  # the least time between two starts of one process
GRACE_SECONDS = 3

logger = logging.getLogger(__name__)


class Child:
    """A Python module run as a process. It stays in our process group, so Ctrl-C reaches it."""

    def __init__(self, name: str, arguments: str, environment: dict[str, str]) -> None:
        self.name, self._arguments, self._environment = name, arguments.split(), environment
        self._start()

    def _start(self) -> None:
        self._started = time.monotonic()
        self.process = psutil.Popen(
            [sys.executable, "-m", *self._arguments],
            cwd=settings.CODE_DIR,
            env={**os.environ, **self._environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,  # banners; both log to standard error
        )
        self.family: list[psutil.Process] = [self.process]

    def keep_alive(self) -> int | None:
        """Start the process again if it has died, and then return its exit status."""
        if self.process.poll() is None:
            if len(self.family) == 1 and time.monotonic() < self._started + 10:
                self.family += self.process.children(recursive=True)
        elif time.monotonic() > self._started + RESTART_SECONDS:
            logger.warning("The %s stopped; starting it again", self.name)
            status: int = self.process.returncode
            self.kill()
            self._start()
            return status
        return None

    def kill(self) -> None:
        """End the process and those that it started, which could otherwise keep the port."""
        for process in self.family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()


def check_port(host: str, port: int) -> None:
    """Refuse a port that is taken. The web server would share it with another of its kind."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise RefusalError(f"Cannot listen on {host}, port {port}: {cause}.") from error


def supervise(*, host: str, port: int, allowed: list[str], on_ready: Callable[[], None]) -> None:
    """Run until told to stop, calling `on_ready` once the site answers."""
    stop: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, lambda received, _: stop.append(received))
    environment = {"SUMVOTE_DATA": str(settings.DATA_DIR), "SUMVOTE_HOSTS": ",".join(allowed)}
    web = (
        f"granian annotator.wsgi:application --interface wsgi --host {host} --port {port} "
        "--blocking-threads 4 --no-ws --log-level error"
    )
    worker = "celery --app annotator.celery --quiet worker --without-gossip --without-mingle"
    children = [Child("web server", web, environment), Child("worker", worker, environment)]
    try:
        while not stop and not _answers(host, port):
            if children[0].process.poll() is not None:
                raise RefusalError("The web server could not start.")
            time.sleep(0.05)
        if not stop:
            on_ready()
        while not stop:
            children[0].keep_alive()
            if (status := children[1].keep_alive()) is not None:
                with suppress(DatabaseError, OSError):  # a full disk must not stop the site
                    Heartbeat.record(exit_status=status)
            time.sleep(0.2)
    finally:
        _stop(children)


def _answers(host: str, port: int) -> bool:
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    try:
        with closing(HTTPConnection(host, port, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False


def _stop(children: list[Child]) -> None:
    for child in children:
        with suppress(psutil.NoSuchProcess):
            child.family += child.process.children(recursive=True)
            child.process.terminate()
    psutil.wait_procs([child.process for child in children], GRACE_SECONDS)
    for child in children:
        child.kill()
