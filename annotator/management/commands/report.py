from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.utils import translation

from annotator.dashboard.report import render_report
from annotator.management import base
from annotator.studies.lookup import study_named


class Command(base.Command):
    help = "Write a study's results as one HTML file that opens offline."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--study", required=True, metavar="NAME")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")
        parser.add_argument("--language", choices=dict(settings.LANGUAGES), default="en")

    def handle(self, *, output: Path | None, language: str, **options: Any) -> None:
        study = study_named(options["study"])
        self.rank(study)
        with translation.override(language):
            self.write_to(output, [render_report(study).encode()])
