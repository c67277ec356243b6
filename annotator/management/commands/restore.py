from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management import base
from annotator.server.restore import restore


class Command(base.Command):
    help = "Bring everything back from a backup. Stop the site and its workers first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the data that is here, after a backup"
        )

    def handle(self, *, file: Path, overwrite: bool, **_: Any) -> None:
        replaced = restore(file, overwrite=overwrite)
        self.stdout.write(f"Restored {file}.")
        if replaced:
            self.stdout.write(f"What it replaced is in {replaced}")
