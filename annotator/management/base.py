"""What the commands share."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from annotator.errors import RefusalError
from annotator.hosting.folder import prepare_data_folder
from summarizer import CorpusError


class Command(BaseCommand):
    """Sets up the data folder, and prints a refusal as a sentence instead of a traceback."""

    requires_system_checks = ()
    needs_data = True
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_data:
                prepare_data_folder()
            return super().execute(*args, **options)
        except (RefusalError, CorpusError) as error:
            raise CommandError(error) from error


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(value: str) -> int:
        if not (value.isdecimal() and low <= int(value) <= high):
            raise ArgumentTypeError(f"must be a whole number from {low:,} to {high:,}")
        return int(value)

    return parse
