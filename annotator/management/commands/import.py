import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from annotator.exchange.importing import import_texts
from annotator.exchange.uploads import read_for
from annotator.hosting.address import link
from annotator.management import base
from annotator.management.arguments import whole_number
from annotator.models import Study
from annotator.studies.lookup import clean_name
from summarizer.corpus.options import CHOICES
from summarizer.corpus.reading import ReadOptions, sources_at

SETTINGS = ("ballots_per_text", "lease_seconds")


class Command(base.Command):
    help = "Add texts, with any ballots, to a study. A new study is open to students at once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="files or folders")
        parser.add_argument("--study", required=True, metavar="NAME")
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
        add("--encoding", help="of plain files, such as cp932 or gb18030; default: detected")
        add("--text-column", metavar="NAME")
        add("--one-sentence-per-line", action="store_true")
        add("--first-position", choices=CHOICES["first_position"], help="in a table of votes")
        add("--same-id", choices=CHOICES["same_id"], help="for a file whose name another text has")
        add("--skip-mismatches", action="store_true", help="between a release and your copies")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *, files: list[Path], study: str, **options: Any) -> None:
        reading = ReadOptions(**{field.name: options[field.name] for field in fields(ReadOptions)})
        sources = (source for path in files for source in sources_at(path))
        existing = Study.objects.filter(name=clean_name(study)).first()
        with tqdm(desc="Reading", unit=" texts", delay=1, leave=False) as bar:
            texts = read_for(existing, sources, reading, bar.update)
        settings = {name: options[name] for name in SETTINGS if options[name]}
        with tqdm(total=len(texts), unit=" texts", delay=1, leave=False) as bar:
            result = import_texts(name=study, texts=texts, settings=settings, progress=bar.update)
        report = {
            "study": result.study.name,
            "join_code": result.study.join_code,
            "join_url": link("vote", result.study.join_code),
            "texts": result.texts,
            "ballots": result.ballots,
            "unchanged": result.unchanged,
        }
        plain = (
            "Added to {study}: {texts} texts and {ballots} ballots; {unchanged} texts were already "
            "there.\nStudents: {join_url}"
        )
        self.stdout.write(json.dumps(report) if options["json"] else plain.format(**report))
