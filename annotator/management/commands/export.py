from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.exchange.exporting import export_lines
from annotator.management import base
from annotator.studies.lookup import study_named


class Command(base.Command):
    help = "Write a study's texts and ballots as a corpus file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--study", required=True, metavar="NAME")
        parser.add_argument("--format", type=str.lower, choices=["jsonl"], default="jsonl")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *, study: str, output: Path | None, **_: Any) -> None:
        self.write_to(output, map(str.encode, export_lines(study_named(study))))
