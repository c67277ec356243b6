from typing import Any

from django.core.management.base import CommandParser

from annotator.management import base, summarizing


class Command(base.AnalysisCommand):
    help = summarizing.HELP

    def add_arguments(self, parser: CommandParser) -> None:
        summarizing.add_arguments(parser)

    def handle(self, **options: Any) -> None:
        summarizing.run(options, self.source_texts(options), self.stdout.write, self.note)
