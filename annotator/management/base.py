"""What the commands share."""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.management.base import BaseCommand, CommandError
from django.db import Error

from annotator.db.transactions import is_outage, snapshot
from annotator.errors import RefusalError
from annotator.management.arguments import explain
from annotator.models.corpus import load_whole_texts
from annotator.server.setup import prepare_site
from annotator.studies.lookup import study_named
from summarizer import InputError, Text, by_genre, fold_genre, read_corpus

DEVICES = (Path("/dev"), Path("/dev/fd"))  # /dev/stdout may stand for a regular file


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

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_data:
                prepare_site()
            return super().execute(*args, **options)
        except (RefusalError, InputError) as error:
            raise CommandError(explain(error)) from error
        except Error as error:
            if not is_outage(error):
                raise
            cause = str(error).partition("\n")[0]
            raise CommandError(f"The database is unavailable ({cause}).") from error

    def note(self, line: str) -> None:
        self.stderr.write(line, str)  # unstyled, since it is no error

    def write_to(self, output: Path | None, chunks: Iterable[bytes]) -> None:
        """Write to a file, or without one to standard output."""
        if output is None:
            sys.stdout.buffer.writelines(chunks)
            return
        try:
            if output.parent in DEVICES or (output.exists() and not output.is_file()):
                with output.open("wb") as file:
                    file.writelines(chunks)
            else:
                _replace_file(Path(os.path.realpath(output)), chunks)
        except OSError as error:
            raise RefusalError(f"Cannot write {output}: {error.strerror}.") from error


def _replace_file(path: Path, chunks: Iterable[bytes]) -> None:
    """Write beside the file and then rename, so that a failure leaves an older one whole."""
    partial = path.with_name(f".{uuid4().hex}.partial")
    try:
        with partial.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # a rename alone would replace a read-only file
                shutil.copymode(path, partial)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


class AnalysisCommand(Command):
    """Runs the library on a study or a corpus file. Only a study needs the data folder."""

    needs_data = False

    def source_texts(self, options: dict[str, Any]) -> list[Text]:
        texts = self._read(options["study"], options["corpus"])
        if options["genre"] is None:
            return texts
        genres = by_genre(texts)
        for name, members in genres.items():
            if fold_genre(name) == fold_genre(options["genre"]):
                return members
        known = ", ".join(genres) or "none"
        raise RefusalError(f'There is no genre "{options["genre"]}"; the genres are: {known}.')

    def _read(self, name: str | None, corpus: Path | None) -> list[Text]:
        if name is None:
            return read_corpus(corpus) if corpus else []
        prepare_site()
        with snapshot():
            study = study_named(name)
            if study.simulated:
                self.note(f'Note: "{study}" holds simulated ballots.')
            return [text for _, text in load_whole_texts(study.texts.all())]
