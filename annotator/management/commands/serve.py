import socket
from argparse import ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from annotator.accounts import credentials
from annotator.exchange.demo import open_demo
from annotator.hosting.address import link, reachable_hosts, remember_address
from annotator.hosting.folder import sole_user
from annotator.hosting.supervisor import check_port, supervise
from annotator.management import base
from annotator.management.arguments import whole_number
from annotator.models import Study
from annotator.training import jobs


def address(host: str) -> str:
    try:
        return host if ":" in host else socket.gethostbyname(host or "?")
    except (OSError, UnicodeError):
        raise ArgumentTypeError(f"{host!r} is not an address of this machine") from None


class Command(base.Command):
    help = "Run the site and its worker until Ctrl-C."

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
        with sole_user():
            check_port(host, port)
            if demo:
                open_demo()
            hosts = reachable_hosts(host)
            remember_address(f"http://{hosts[0]}:{port}")
            name = socket.gethostname()
            allowed = [*settings.ALLOWED_HOSTS, *hosts, name, f"{name}.local"]
            jobs.try_again()
            supervise(
                host=host,
                port=port,
                allowed=allowed,
                processes=options["processes"],
                with_worker=not options["no_worker"],
                on_ready=self._announce,
            )

    def _announce(self) -> None:
        sign_in = credentials.sign_in_link(credentials.administrator())
        lines = [f"sumvote is running, with its data in {settings.DATA_DIR}. Ctrl-C stops it.", ""]
        for study in [study for study in Study.objects.all() if study.is_open]:
            lines.append(f"  Students of {study}: {link('vote', study.join_code)}")
        lines.append(f"  Administrator, one sign-in: {sign_in}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
