import json
from collections.abc import Iterator
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from annotator.management import base
from annotator.management.arguments import whole_number
from annotator.models import Study
from annotator.server.address import link
from annotator.texts.importing import Imported, import_texts, study_to_fill
from annotator.texts.uploads import read_for
from summarizer import one_line
from summarizer.formats import CHOICES, ReadOptions, sources_at

SETTINGS = ("ballots_per_text", "lease_seconds")


class Command(base.Command):
    help = "Add texts, with any ballots, to a study. A new study is open to students at once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="files or folders")
        parser.add_argument("--study", required=True, metavar="NAME")
        parser.add_argument(
            "--draft", action="store_true", help="keep students out until you open the study"
        )
        parser.add_argument(
            "--ballots-per-text",
            type=whole_number(1, 1_000_000),
            metavar="N",
            help="how many students get each text (a new study: 7)",
        )
        parser.add_argument(
            "--lease-seconds",
            type=whole_number(1, 31_536_000),
            metavar="S",
            help="how long a text is kept for the student who has it (a new study: 1800)",
        )
        add = parser.add_argument_group("what the files do not say").add_argument
        add("--language", help="a code such as en or ja; default: detected")
        add("--genre", help="of texts that name none and lie in no folder")
        add(
            "--encoding",
            help="of plain files that are not Unicode, such as cp932; default: detected",
        )
        add("--text-column", metavar="NAME")
        add("--one-sentence-per-line", action="store_true")
        add("--first-position", choices=CHOICES["first_position"], help="in a table of votes")
        add("--same-id", choices=CHOICES["same_id"], help="default: keep the stored text")
        add("--skip-mismatches", action="store_true", help="between a release and your copies")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *, files: list[Path], study: str, draft: bool, **options: Any) -> None:
        reading = ReadOptions(**{field.name: options[field.name] for field in fields(ReadOptions)})
        sources = (source for path in files for source in sources_at(path))
        settings = {name: options[name] for name in SETTINGS if options[name]}
        settings |= {"state": Study.State.DRAFT} if draft else {}
        notes: list[str] = []
        with study_to_fill(study, draft=draft) as target:
            with tqdm(desc="Reading", unit=" texts", delay=1, leave=False) as bar:
                texts = read_for(target, sources, reading, bar.update, notes.append)
            with tqdm(total=len(texts), unit=" texts", delay=1, leave=False) as bar:
                result = import_texts(
                    target, texts, same_id=reading.same_id, settings=settings, progress=bar.update
                )
        url = link("vote", target.join_code)
        if options["json"]:
            about = {"study": target.name, "join_code": target.join_code, "join_url": url}
            self.stdout.write(json.dumps(about | asdict(result) | {"notes": notes}))
        else:
            self.stdout.write(
                f"Added to {target}: {result.texts} texts and {result.ballots} ballots; "
                f"{result.unchanged} texts were already there.\nStudents: {url}"
            )
        for note in [*notes, *_notes(result)]:
            self.stderr.write(note, str)


def _notes(result: Imported) -> Iterator[str]:
    if result.kept:
        some = one_line(", ".join(result.kept[:10])) + ", …" * (len(result.kept) > 10)
        yield (
            f"Not imported, since the study has another version, which was kept: {len(result.kept)}"
            f" texts ({some}). Use --same-id replace, or --same-id add to have both."
        )
    if result.withdrawn:
        yield f"Left out: {result.withdrawn} ballots of participants who have been erased."
