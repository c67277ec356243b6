"""Running the web server and the workers, and restarting any that dies."""

import logging
import os
import resource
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
from django.db import Error, connection

from annotator.errors import RefusalError
from annotator.models import Heartbeat, Queue
from annotator.server import watchdog
from annotator.server.gateway import TIMEOUT_SECONDS

RESTART_SECONDS = 2  # the least time between two starts of one process
GRACE_SECONDS = 3
OPEN_FILES = 10_240  # each connection is one; macOS starts at 256, and may allow no more than this

logger = logging.getLogger(__name__)


class Child:
    """A Python module run as a process. It stays in our process group, so Ctrl-C reaches it."""

    def __init__(self, arguments: str, queue: Queue | None = None) -> None:
        self.queue, self._arguments = queue, arguments.split()
        self.name = f"{queue} queue's worker" if queue else "web server"
        self._start()

    def _start(self) -> None:
        self._started = time.monotonic()
        shared = {"SUMVOTE_DATA": str(settings.DATA_DIR), watchdog.VARIABLE: str(os.getpid())}
        self.process = psutil.Popen(
            [sys.executable, "-m", *self._arguments],
            cwd=settings.CODE_DIR,
            env={**os.environ, **shared},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,  # banners; both log to standard error
        )
        self.family: list[psutil.Process] = [self.process]

    def keep_alive(self) -> psutil.Popen | None:
        """Start the process again if it has died, and then return the dead one."""
        if self.process.poll() is None:
            if time.monotonic() < self._started + 10:
                self.family[1:] = self.process.children(recursive=True) or self.family[1:]
        elif time.monotonic() > self._started + RESTART_SECONDS:
            logger.warning("The %s stopped; starting it again", self.name)
            dead = self.process
            self.kill()
            self._start()
            return dead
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


def supervise(
    *, host: str, port: int, processes: int, with_worker: bool, on_ready: Callable[[], None]
) -> None:
    """Run until told to stop, calling `on_ready` once the site answers."""
    stop = _catch_signals()
    _raise_open_files_limit()
    server = (
        f"granian annotator.wsgi:gateway --interface rsgi --host {host} --port {port} "
        f"--workers {processes} --backpressure {OPEN_FILES} --no-ws --log-level error "
        # The timeout covers idle connections too. Detecting HTTP/2 would wait without one.
        f"--http 1 --http1-header-read-timeout {1000 * TIMEOUT_SECONDS} --http1-buffer-size 65536"
    )
    children = [web := Child(server), *(_workers() if with_worker else [])]
    try:
        while not stop and not _answers(host, port):
            if web.process.poll() is not None:
                raise RefusalError("The web server could not start.")
            time.sleep(0.05)
        if not stop:
            on_ready()
        _keep_alive(children, stop)
    finally:
        _stop(children)


def supervise_workers() -> None:
    stop, children = _catch_signals(), _workers()
    try:
        _keep_alive(children, stop)
    finally:
        _stop(children)


def _workers() -> list[Child]:
    return [Child(f"annotator worker --queue {queue}", queue) for queue in Queue]


def _catch_signals() -> list[int]:
    """Return a list to which the signals that ask us to stop are added."""
    stop: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, lambda received, _: stop.append(received))
    return stop


def _keep_alive(children: list[Child], stop: list[int]) -> None:
    for child in children:  # so that no page misses a worker while it loads
        _record_heartbeat(child, child.process.pid)
    while not stop:
        for child in children:
            if dead := child.keep_alive():
                _record_heartbeat(child, dead.pid, exit_status=dead.returncode)
        time.sleep(0.2)


def _record_heartbeat(child: Child, pid: int, **fields: object) -> None:
    with suppress(Error, OSError), closing(connection):  # the disk may be full
        if child.queue:
            Heartbeat.record(child.queue, pid, **fields)


def _raise_open_files_limit() -> None:
    soft, hard = (
        sys.maxsize if limit == resource.RLIM_INFINITY else limit
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if soft < (wanted := min(OPEN_FILES, hard)):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, wanted))
    if hard < 1024:
        logger.warning("Only %d files may be open (ulimit -Hn), too few for a large class", hard)


def _answers(host: str, port: int) -> bool:
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    try:
        with closing(HTTPConnection(host, port, timeout=5)) as client:
            client.request("GET", "/healthz")
            return client.getresponse().status == 200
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
