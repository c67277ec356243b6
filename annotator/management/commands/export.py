import shlex
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.errors import RefusalError
from annotator.management import arguments, base
from annotator.management.progress import progress
from annotator.models import Study
from annotator.rankings.retraining import catch_up
from annotator.rankings.scores import SOURCES
from annotator.studies.lookup import study_named
from annotator.texts.exporting import EXTENSIONS, RELEASE, ExportOptions, export
from annotator.texts.release_fields import survey
from summarizer import one_line


class Command(base.Command):
    help = "Write a study's texts and ballots, as they stand at one moment."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--study", required=True, metavar="NAME")
        add("--format", type=str.lower, choices=EXTENSIONS, help="default: by --output, else jsonl")
        add("--output", type=Path, metavar="FILE", help="default: standard output")
        add("--genre", help="write only this genre")
        add("--with-wording", action="store_true", help="put the texts themselves into a release")
        add(
            "--include",
            action="append",
            default=[],
            metavar="NAME",
            help="put genre, title, study, instructions, groups or another key of the texts "
            "into a release; may be repeated, or parted by commas",
        )
        add("--rate", type=arguments.rate, default=ExportOptions.rate, help="of summaries (20%%)")
        add(
            "--method",
            type=str.lower,
            choices=SOURCES,
            default=ExportOptions.method,
            help="of summaries: the class's votes, a model, or both in an estimate (default)",
        )

    def handle(self, *, output: Path | None, **given: Any) -> None:
        study, given["format"] = study_named(given["study"]), _format(given["format"], output)
        options = ExportOptions(**{f.name: given[f.name] for f in fields(ExportOptions)})
        options = options.checked(study)
        revisions = catch_up(study) if options.needs_rankings else {}
        with progress("Exporting"):
            self.write_to(output, export(study, options, revisions))
        if options.format == RELEASE:
            self.stderr.write(_contents(study, options), str)


def _format(named: str | None, output: Path | None) -> str:
    """Settle the format, refusing one that the file's ending would belie."""
    ending = output.suffix.lower() if output else ""
    implied = [name for name, own in EXTENSIONS.items() if own == ending]
    if named is None and ending and not implied:
        endings = ", ".join(dict.fromkeys(EXTENSIONS.values()))
        raise RefusalError(f'No format ends in "{ending}". Use one of {endings}, or give --format.')
    format = named or next(iter(implied), "jsonl")
    as_plain_text = ending == ".txt" and EXTENSIONS[format] not in (".xlsx", ".zip", ".parquet")
    if implied and format not in implied and not as_plain_text:
        raise RefusalError(f'The format {format} ends in "{EXTENSIONS[format]}", not "{ending}".')
    return format


def _contents(study: Study, options: ExportOptions) -> str:
    """Say what a release holds and what it withholds, with a few values of each field."""
    included, withheld = [], []
    for name, values in survey(study, range(3), 60, genre=options.genre).items():
        more = f" and {count:,} more" if (count := values.count - len(values.kept)) else ""
        shown = ", ".join(f'"{value}"' for value in values.kept) + more
        if name in options.include:
            included.append(f"  {name}: {shown or 'no values'}")
        elif shown:
            withheld.append(f"  --include {shlex.quote(name)}: {shown}")
    about_wording = "sentences, headings and abstracts, with any names in them"
    if options.with_wording:
        included.append(f"  the wording: {about_wording}")
    else:
        withheld.append(f"  --with-wording: {about_wording}")
    lines = ["Texts and annotators are numbered, and so are genres unless you include their names."]
    lines += ["Included:", *included] if included else []
    lines += ["Withheld, unless you add the option:", *withheld] if withheld else []
    return "\n".join(map(one_line, lines))
