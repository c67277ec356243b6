import socket
import sys
from argparse import ArgumentTypeError
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from annotator.accounts import credentials
from annotator.management import base
from annotator.management.arguments import whole_number
from annotator.models import Study
from annotator.rankings import jobs
from annotator.server.address import has_served, link, remember_address
from annotator.server.setup import sole_server
from annotator.server.supervisor import check_port, supervise
from annotator.texts.demo import open_demo


def address(host: str) -> str:
    try:
        return host if ":" in host else socket.gethostbyname(host or "?")
    except (OSError, UnicodeError):
        raise ArgumentTypeError(f"{host!r} is not an address of this machine") from None


class Command(base.Command):
    help = "Run the site and its workers until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            type=address,
            default="127.0.0.1",
            help="0.0.0.0 lets phones on the same network in (default: this machine only)",
        )
        parser.add_argument("--port", type=whole_number(1, 65535), default=8000)
        parser.add_argument(
            "--demo", action="store_true", help="open the demo studies if the site has no others"
        )

        parser.add_argument(
            "--processes",
            type=whole_number(1, 64),
            default=2,
            metavar="N",
            help="web processes (2)",
        )
        parser.add_argument(
            "--no-worker", action="store_true", help="leave training to `sumvote worker`"
        )

    def handle(self, *, host: str, port: int, demo: bool, **options: Any) -> None:
        with sole_server():
            check_port(host, port)
            if demo:
                open_demo()
            # Output that is no terminal is a log, which others may read.
            with_link = sys.stdout.isatty() or not has_served()
            remember_address(host, port)
            credentials.revoke_sign_in_links(credentials.administrator())
            jobs.reset_attempts()
            supervise(
                host=host,
                port=port,
                processes=options["processes"],
                with_worker=not options["no_worker"],
                on_ready=partial(self._announce, with_link=with_link),
            )

    def _announce(self, *, with_link: bool) -> None:
        lines = [f"sumvote is running, with its data in {settings.DATA_DIR}. Ctrl-C stops it.", ""]
        for study in [study for study in Study.objects.all() if study.is_open]:
            lines.append(f"  Students of {study}: {link('vote', study.join_code)}")
        if with_link:
            sign_in = credentials.sign_in_link(credentials.administrator())
            lines.append(f"  Administrator, one sign-in: {sign_in}")
        else:
            lines.append("  Administrator: `sumvote signin` prints a sign-in link.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
