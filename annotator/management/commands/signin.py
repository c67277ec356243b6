from typing import Any

from django.core.management.base import CommandParser

from annotator.accounts import credentials
from annotator.management import base


class Command(base.Command):
    help = (
        "Print a link that signs someone in, once, within 24 hours, even if they are locked out. "
        "Their older links stop working."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", nargs="?", help="an account's name; default: the administrator")

    def handle(self, *, user: str | None, **_: Any) -> None:
        self.stdout.write(credentials.sign_in_link(credentials.user_named(user)))
