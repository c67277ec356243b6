"""The process that reads one PDF from its standard input, and prints what it found as JSON.

PDFium is native code, is not thread-safe and sets no bound on what a small file unpacks to.
"""

import json
import os
import sys
import threading
import time
from contextlib import closing

import psutil
import pypdfium2

from summarizer.formats.documents.pdf.glyphs import read_sheet
from summarizer.formats.documents.pdf.lines import lines_of
from summarizer.formats.documents.pdf.margins import Page, marginal_lines
from summarizer.formats.documents.pdf.outcome import Extracted, Limits, Refusal
from summarizer.formats.documents.pdf.paragraphs import blocks_of, body_style

LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
SCANNED = 0.5  # the share of a page that a picture covers
STAMP = 100  # characters, which a scanner or a library may add to a scanned page


def extract(content: bytes, limits: Limits) -> Extracted:
    document = pypdfium2.PdfDocument(content)
    if len(document) > limits.pages:
        sys.exit(Refusal.PAGES)
    pages, scanned, characters = [], [], 0
    for number in range(len(document)):
        with closing(document[number]) as page:
            sheet = read_sheet(page)
            lines = [line for line in lines_of(sheet) if line.text]
            length = sum(len(line.text) for line in lines)
            if length < STAMP and _is_picture(page):
                scanned.append(number + 1)
        pages.append(Page(lines, sheet.box, sheet.vertical))
        if (characters := characters + length) > limits.characters:
            sys.exit(Refusal.CHARACTERS)
    size, leading = body_style(page.lines for page in pages)
    margins = list(zip(pages, marginal_lines(pages, size, leading), strict=True))
    bodies = [[line for line in page.lines if line not in found] for page, found in margins]
    heads = [line.text for page, found in margins for line in page.lines if line in found]
    return Extracted(blocks_of(bodies, *body_style(bodies)), heads, scanned, len(pages))


def _is_picture(page: pypdfium2.PdfPage) -> bool:
    pictures = (item.get_bounds() for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    return bool(area > SCANNED * page.get_width() * page.get_height())


def _enforce(limits: Limits) -> None:
    """A thread does this because macOS ignores a limit on memory."""
    process = psutil.Process()
    while process.memory_info().rss < limits.memory and time.process_time() < limits.seconds:
        time.sleep(0.02)
    os._exit(Refusal.COST)


def main() -> None:
    limits = Limits(*map(int, sys.argv[1:]))
    threading.Thread(target=_enforce, args=[limits], daemon=True).start()
    try:
        json.dump(extract(sys.stdin.buffer.read(), limits), sys.stdout)
    except pypdfium2.PdfiumError as error:
        sys.exit(Refusal.LOCKED if error.err_code in LOCKED else Refusal.DAMAGED)


if __name__ == "__main__":
    main()
