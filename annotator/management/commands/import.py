import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from annotator.management import base
from annotator.management.arguments import whole_number
from annotator.models import Study
from annotator.server.address import link
from annotator.texts.importing import import_texts, study_to_fill
from annotator.texts.preview import described, preview
from annotator.texts.uploads import read_for
from summarizer import InputError, Text, number_of, one_line
from summarizer.formats import CHOICES, MAX_FAULTS, MEANINGS, ReadOptions, Report, sources_at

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
        add(
            "--column",
            action="append",
            metavar="HEADER=MEANING",
            help="what a column, or a run of them as in s01..s30, means; may be repeated. "
            f"The meanings: {', '.join(MEANINGS)}",
        )
        add("--one-sentence-per-line", action="store_true")
        add("--first-position", choices=CHOICES["first_position"], help="in a table of votes")
        add("--same-id", choices=CHOICES["same_id"], help="default: keep the stored text")
        add("--skip-mismatches", action="store_true", help="between a release and your copies")
        parser.add_argument(
            "--dry-run", action="store_true", help="show what would be added, and add nothing"
        )
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *, files: list[Path], study: str, draft: bool, **options: Any) -> None:
        reading = ReadOptions(**{field.name: options[field.name] for field in fields(ReadOptions)})
        settings = {name: options[name] for name in SETTINGS if options[name]}
        settings |= {"state": Study.State.DRAFT} if draft else {}
        report, dry_run = Report(), options["dry_run"]
        with study_to_fill(study, draft=draft or dry_run) as target:
            texts = self._read(target, files, reading, report)
            if dry_run:
                result = preview(target, texts, reading.same_id)
            else:
                with tqdm(total=len(texts), unit=" texts", delay=1, leave=False) as bar:
                    added = import_texts(
                        target,
                        texts,
                        same_id=reading.same_id,
                        settings=settings,
                        progress=bar.update,
                    )
                url = link("vote", target.join_code)
                result = {"join_code": target.join_code, "join_url": url, **asdict(added)}
        if options["json"]:
            self.stdout.write(json.dumps({"study": target.name} | result | described(report)))
        else:
            self.stdout.write(
                f"{'Would add' if dry_run else 'Added'} to {target}: {_counts(result)}."
            )
            for line in _preview(result) if dry_run else [f"Students: {url}"]:
                self.stdout.write(line)
        self._say([*report.layouts.values(), *report.notes, *_notes(result)])

    def _read(
        self, study: Study, files: list[Path], options: ReadOptions, report: Report
    ) -> list[Text]:
        shown = "{l_bar}{bar}| {elapsed}"
        try:
            with tqdm(desc="Reading", total=1, bar_format=shown, delay=1, leave=False) as bar:
                return read_for(
                    study, sources_at(*files), options, lambda s: bar.update(s - bar.n), report
                )
        except InputError:
            # A column that was misread may be the cause, so say how each was read.
            self._say(list(report.layouts.values())[-MAX_FAULTS:])
            raise

    def _say(self, lines: Iterable[object]) -> None:
        for line in lines:
            self.stderr.write(one_line(str(line)), str)


def _counts(result: dict[str, Any]) -> str:
    added = f"{number_of(result['texts'], 'text')} and {number_of(result['ballots'], 'ballot')}"
    old = result["unchanged"]
    return f"{added}; it already had {number_of(old, 'text')}" if old else added


def _preview(result: dict[str, Any]) -> Iterator[str]:
    for text in result["first"]:
        yield "\n" + one_line(f"{text['name']} ({text['genre']}, {text['language']})")
        yield from _numbered(enumerate(text["sentences"], 1), text["more"])
        for ballot in text["ballots"]:
            yield f"  The ballot of {one_line(ballot['annotator'])}:"
            yield from _numbered(ballot["picks"], ballot["more"])
        if text["more_ballots"]:
            yield f"  Further ballots: {text['more_ballots']}."


def _numbered(sentences: Iterable[tuple[int, str]], more: int) -> Iterator[str]:
    yield from (f"{number:6}. {one_line(sentence)}" for number, sentence in sentences)
    if more:
        yield f"        … and {more} more."


def _notes(result: dict[str, Any]) -> Iterator[str]:
    yield from result["remarks"]
    if kept := result["kept"]:
        some = one_line(", ".join(kept[:10])) + ", …" * (len(kept) > 10)
        yield (
            f"Not imported, since the study has another version, which was kept: "
            f"{number_of(len(kept), 'text')} ({some}). "
            "Use --same-id replace, or --same-id add to have both."
        )
    if erased := result["withdrawn"]:
        yield f"Left out: {number_of(erased, 'ballot')} of participants who have been erased."
