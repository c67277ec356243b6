"""Reading a PDF as one text, in a process of its own and within limits."""

import json
import logging
import os
import subprocess
import sys
from collections.abc import Iterator

import regex

from summarizer.formats.archives import damaged
from summarizer.formats.documents.pdf.outcome import Extracted, Limits, Refusal
from summarizer.formats.documents.prose import Block, blocks_record, examples
from summarizer.formats.entries import Context, Record
from summarizer.formats.files import File
from summarizer.formats.limits import MAX_CHARACTERS, MB, Unit, check_count
from summarizer.messages import _
from summarizer.text import CorpusError

LIMITS = Limits(pages=500, characters=MAX_CHARACTERS, memory=500 * MB, seconds=60)
UNREADABLE = regex.compile(r"[\ufffd\p{Co}]")
MAX_UNREADABLE = 0.1  # of the characters; formulas have some

logger = logging.getLogger(__name__)


def read_pdf(file: File, context: Context) -> Iterator[Record]:
    found = _extract(file.read())
    prose = "".join(text for text, _heading in found.blocks)
    if not prose or len(found.scanned) == found.pages:
        raise CorpusError(
            _("it has no text, only pictures, as a scan does; run text recognition (OCR) on it")
        )
    unreadable = len(UNREADABLE.findall(prose))
    if unreadable > MAX_UNREADABLE * len(prose):
        raise CorpusError(
            _("its fonts do not say which letters they draw; run text recognition (OCR) on it")
        )
    notes = [
        (_("pages that are pictures were not read: %(pages)s"), found.scanned),
        (_("running heads and page numbers were left out: %(examples)s"), found.margins),
        (_("characters that its fonts do not name: %(count)s"), unreadable),
    ]
    pages = ", ".join(map(str, found.scanned))
    details = {"pages": pages, "examples": examples(found.margins), "count": unreadable}
    for message, applies in notes:
        if applies:
            context.report.note(file.place, message % details)
    yield blocks_record(file, (Block(*block) for block in found.blocks), context.options)


def _extract(content: bytes) -> Extracted:
    done = subprocess.run(
        [sys.executable, "-P", "-m", f"{__package__}.extraction", *map(str, LIMITS)],
        input=content,
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    match done.returncode:
        case 0:
            return Extracted(*json.loads(done.stdout))
        case Refusal.LOCKED:
            raise CorpusError(_("it has a password; save a copy without one"))
        case Refusal.PAGES:
            raise CorpusError(
                _("the limit for a PDF is %(pages)s pages; divide it into smaller ones")
                % {"pages": LIMITS.pages}
            )
        case Refusal.CHARACTERS:
            check_count(LIMITS.characters + 1, LIMITS.characters, Unit.CHARACTERS)
        case Refusal.COST:
            raise CorpusError(
                _(
                    "reading it takes more than %(memory)s MB or %(seconds)s seconds; "
                    "print the pages that you need to a new PDF"
                )
                % {"memory": LIMITS.memory // MB, "seconds": LIMITS.seconds}
            )
    if done.returncode != Refusal.DAMAGED:
        logger.warning("Reading a PDF ended with %s: %s", done.returncode, done.stderr.decode())
    raise damaged()
