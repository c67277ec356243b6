"""Reading a PDF as one text, and saying what could not be read."""

from collections.abc import Iterator

import regex

from summarizer.formats.archives import damaged
from summarizer.formats.documents.isolation import Budget
from summarizer.formats.documents.pdf.outcome import MAX_PAGES, Extracted
from summarizer.formats.documents.prose import blocks_record, examples
from summarizer.formats.entries import Context, Record
from summarizer.formats.files import File
from summarizer.formats.limits import MAX_CHARACTERS, Unit, check_count
from summarizer.messages import _
from summarizer.text import CorpusError

BUDGET = Budget(megabytes=500, seconds=60)
UNNAMED = regex.compile(r"[\ufffd\p{Co}]")
MAX_UNNAMED = 0.1  # of the characters; formulas have some


def read_pdf(file: File, context: Context) -> Iterator[Record]:
    found = _extract(file.read(), context)
    prose = "".join(text for text, _heading in found.blocks)
    if not prose or len(found.scanned) == found.pages:
        raise CorpusError(
            _("it has no text, only pictures, as a scan does; run text recognition (OCR) on it")
        )
    unnamed = len(UNNAMED.findall(prose))
    if unnamed > MAX_UNNAMED * len(prose):
        raise CorpusError(
            _("its fonts do not say which letters they draw; run text recognition (OCR) on it")
        )
    if found.scanned:
        message = _("pages that are pictures were not read: %(pages)s")
        context.report.note(file.place, message % {"pages": ", ".join(map(str, found.scanned))})
    if found.margins:
        message = _("running heads and page numbers were left out: %(examples)s")
        context.report.note(file.place, message % {"examples": examples(found.margins)})
    if unnamed:
        message = _("characters that its fonts do not name: %(count)s")
        context.report.note(file.place, message % {"count": unnamed})
    yield blocks_record(file, found.blocks, context.options)


def _extract(content: bytes, context: Context) -> Extracted:
    if (fields := context.parser.run(f"{__package__}.extraction", content, BUDGET)) is None:
        raise damaged()
    found = Extracted(*fields)
    if found.locked:
        raise CorpusError(_("it has a password; save a copy without one"))
    if found.pages > MAX_PAGES:
        raise CorpusError(
            _("the limit for a PDF is %(pages)s pages; divide it into smaller ones")
            % {"pages": MAX_PAGES}
        )
    check_count(found.characters, MAX_CHARACTERS, Unit.CHARACTERS)
    return found
