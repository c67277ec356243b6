from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from annotator.management import base
from annotator.server.backup import back_up


class Command(base.Command):
    help = "Write every study and account to one file, while the site runs or not."

    def add_arguments(self, parser: CommandParser) -> None:
        dated = Path(f"sumvote-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
        parser.add_argument("--output", type=Path, default=dated, metavar="FILE")

    def handle(self, *, output: Path, **_: Any) -> None:
        back_up(output)
        self.stdout.write(str(output))
