import shlex
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.dashboard.report import summaries_as_text
from annotator.errors import RefusalError
from annotator.exchange.exporting import EXTENSIONS, RELEASE, SUMMARIES, export
from annotator.exchange.release_fields import included_fields, survey
from annotator.management import arguments, base
from annotator.models import Study
from annotator.studies.lookup import check_genre, study_named
from summarizer import DEFAULT_RATE, one_line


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
            help="put genre, title, study, instructions or another key of the texts into a "
            "release; may be repeated, or parted by commas",
        )
        add("--rate", type=arguments.rate, default=DEFAULT_RATE, help="of the summaries (20%%)")

    def handle(self, *, output: Path | None, genre: str | None, **options: Any) -> None:
        study = study_named(options["study"])
        check_genre(study, genre)
        format, wording = _format(options["format"], output), options["with_wording"]
        include = included_fields(study, format, options["include"], genre)
        if format == SUMMARIES:
            self.rank(study)
            chunks = (text.encode() for text in summaries_as_text(study, options["rate"], genre))
            self.write_to(output, chunks)
        else:
            self.write_to(
                output, export(study, format, with_wording=wording, include=include, genre=genre)
            )
        if format == RELEASE and options["verbosity"]:
            self.stderr.write(_contents(study, genre, include, wording), str)


def _format(named: str | None, output: Path | None) -> str:
    """Settle the format, refusing one that the file's ending would belie."""
    ending = output.suffix.lower() if output else ""
    implied = [name for name, own in EXTENSIONS.items() if own == ending]
    if named is None and ending and not implied:
        endings = ", ".join(dict.fromkeys(EXTENSIONS.values()))
        raise RefusalError(f'No format ends in "{ending}". Use one of {endings}, or give --format.')
    format = named or next(iter(implied), "jsonl")
    as_plain_text = ending == ".txt" and EXTENSIONS[format] not in (".xlsx", ".zip")
    if implied and format not in implied and not as_plain_text:
        raise RefusalError(f'The format {format} ends in "{EXTENSIONS[format]}", not "{ending}".')
    return format


def _contents(study: Study, genre: str | None, include: list[str], wording: bool) -> str:
    """Say what a release holds and what it withholds, with a few values of each field."""
    included, withheld = [], []
    for name, values in survey(study, range(3), 60, genre=genre).items():
        more = f" and {count:,} more" if (count := values.count - len(values.kept)) else ""
        shown = ", ".join(f'"{value}"' for value in values.kept) + more
        if name in include:
            included.append(f"  {name}: {shown or 'no values'}")
        elif shown:
            withheld.append(f"  --include {shlex.quote(name)}: {shown}")
    about_wording = "sentences, headings and abstracts, with any names in them"
    if wording:
        included.append(f"  the wording: {about_wording}")
    else:
        withheld.append(f"  --with-wording: {about_wording}")
    lines = ["Texts and annotators are numbered, and so are genres unless you include their names."]
    lines += ["Included:", *included] if included else []
    lines += ["Withheld, unless you add the option:", *withheld] if withheld else []
    return "\n".join(map(one_line, lines))
