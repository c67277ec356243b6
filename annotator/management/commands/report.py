from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.utils import translation

from annotator.management import base
from annotator.rankings.retraining import catch_up
from annotator.results.report import render_report
from annotator.studies.lookup import study_named


class Command(base.Command):
    help = "Write a study's results as one HTML file that opens offline."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--study", required=True, metavar="NAME")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")
        parser.add_argument("--language", choices=dict(settings.LANGUAGES), default="en")

    def handle(self, *, output: Path | None, language: str, **options: Any) -> None:
        study = study_named(options["study"])
        self.stderr.write("Note: the report holds the texts' titles, genres and wording.", str)
        revisions = catch_up(study)
        with translation.override(language):
            self.write_to(output, [render_report(study, revisions).encode()])
