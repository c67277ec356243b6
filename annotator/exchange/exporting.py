"""Writing a study out."""

import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.conf import settings

import summarizer
from annotator.models import Ballot, Study, Text
from annotator.studies.corpus import load_texts
from annotator.transactions import snapshot
from summarizer.corpus.writing import FORMATS, Export
from summarizer.text import DETAILS

SUMMARIES = "summaries"  # the one format that needs rankings, which the dashboard writes
EXTENSIONS = {name: written.extension for name, written in FORMATS.items()} | {SUMMARIES: ".txt"}
RELEASE = "release"


def download_name(study: Study, format: str) -> str:
    """Name the contents only where the ending does not: week1.xlsx, but week1-votes.xlsx."""
    contents, ending = format.partition("-")[0], EXTENSIONS[format]
    return study.name + (ending if ending == f".{contents}" else f"-{contents}{ending}")


def export(
    study: Study,
    format: str = "jsonl",
    *,
    with_wording: bool = False,
    include: Sequence[str] = (),
    genre: str | None = None,
) -> Iterator[bytes]:
    """Yield the study as it stood at one moment, while voting goes on."""
    rows = study.texts.filter(genre__name=genre) if genre else study.texts.all()

    def texts() -> Iterator[summarizer.Text]:
        loaded = load_texts(rows, excluded=True)
        return (
            _with_details(study, loaded) if format.startswith("votes") else (t for _, t in loaded)
        )

    with snapshot():
        described = Export(
            name=study.name,
            texts=texts,
            settings=_settings(study),
            instructions=study.instructions,
            with_wording=with_wording,
            include=include,
        )
        yield from FORMATS[format].write(described)


def _settings(study: Study) -> dict[str, object]:
    quota = {
        Study.Quota.SHARE: f"{study.quota_percent}% of the sentences, rounded up",
        Study.Quota.COUNT: f"{study.quota_count} sentences",
        Study.Quota.RANGE: f"{study.quota_min} to {study.quota_max} sentences",
    }
    described = {
        "picks on a ballot cast here": quota[Study.Quota(study.quota_kind)],
        "ballots wanted for each text": study.ballots_per_text,
        "texts for each student": study.texts_per_student,
    }
    return {name: value for name, value in described.items() if value}


def _with_details(
    study: Study, loaded: Iterator[tuple[Text, summarizer.Text]]
) -> Iterator[summarizer.Text]:
    """Add each ballot's place among its annotator's, and the time spent on it."""
    details: dict[tuple[int, str], tuple[int, float | None]] = {}
    cast = Counter[str]()
    ballots = Ballot.objects.filter(text__study=study).order_by("pk")
    for text_id, key, seconds in ballots.values_list(
        "text", "annotator__key", "seconds"
    ).iterator():
        cast[key] += 1
        details[text_id, sys.intern(key)] = (cast[key], seconds and round(seconds, 1))
    for row, text in loaded:
        own = {
            key: dict(zip(("order", "seconds"), details[row.pk, key], strict=True))
            for key in text.all_ballots
        }
        yield replace(text, extra={**text.extra, DETAILS: own})


def export_apart(
    study: Study, format: str, *, with_wording: bool, include: Sequence[str], genre: str
) -> Iterator[bytes]:
    """Stream the `export` command's output, so that its work and its snapshot stay out of the
    process that takes ballots."""
    options = [f"--study={study.name}", f"--format={format}", *["--with-wording"] * with_wording]
    options += [f"--include={name}" for name in include]
    options.append("--verbosity=0")  # keeps the values of withheld fields out of the log
    command = [sys.executable, "-m", "annotator", "export", *options, f"--genre={genre}"]
    environment = {**os.environ, "SUMVOTE_DATA": str(settings.DATA_DIR)}
    with subprocess.Popen(
        command, cwd=settings.CODE_DIR, env=environment, stdout=subprocess.PIPE
    ) as process:
        try:
            os.setpriority(os.PRIO_PROCESS, process.pid, 19)
            while process.stdout and (chunk := process.stdout.read(2**16)):
                yield chunk
            if process.wait():
                raise subprocess.CalledProcessError(process.returncode, command)
        finally:
            process.kill()
