from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.dashboard.report import summaries_as_text
from annotator.exchange.exporting import EXTENSIONS, SUMMARIES, export
from annotator.management import arguments, base
from annotator.studies.lookup import check_genre, study_named
from summarizer.summary import DEFAULT_RATE


class Command(base.Command):
    help = "Write a study's texts and ballots, as they stand at one moment."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--study", required=True, metavar="NAME")
        add("--format", type=str.lower, choices=EXTENSIONS, help="default: by --output, else jsonl")
        add("--output", type=Path, metavar="FILE", help="default: standard output")
        add("--genre", help="write only this genre")
        add("--with-wording", action="store_true", help="put the texts themselves into a release")
        add("--rate", type=arguments.rate, default=DEFAULT_RATE, help="of the summaries (20%%)")

    def handle(self, *, output: Path | None, genre: str | None, **options: Any) -> None:
        study = study_named(options["study"])
        check_genre(study, genre)
        suffix = output.suffix.lower() if output else ""
        implied = next((name for name, ending in EXTENSIONS.items() if ending == suffix), "jsonl")
        format = options["format"] or ("jsonl" if implied == SUMMARIES else implied)
        if format == SUMMARIES:
            self.rank(study)
            chunks = (text.encode() for text in summaries_as_text(study, options["rate"], genre))
            self.write_to(output, chunks)
        else:
            wording = options["with_wording"]
            self.write_to(output, export(study, format, with_wording=wording, genre=genre))
