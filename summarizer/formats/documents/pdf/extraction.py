"""The process that reads PDFs."""

from contextlib import closing

import pypdfium2

from summarizer.formats.documents.isolation import serve
from summarizer.formats.documents.pdf.glyphs import read_sheet
from summarizer.formats.documents.pdf.lines import lines_of
from summarizer.formats.documents.pdf.margins import Page, marginal_lines
from summarizer.formats.documents.pdf.order import in_reading_order
from summarizer.formats.documents.pdf.outcome import MAX_PAGES, Extracted
from summarizer.formats.documents.pdf.paragraphs import blocks_of
from summarizer.formats.limits import MAX_CHARACTERS

LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
SCANNED = 0.5  # the share of a page that a picture covers
STAMP = 100  # characters, which a scanner or a library may add to a scanned page


def extract(content: bytes) -> Extracted:
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in LOCKED:
            return Extracted(locked=True)
        raise
    if len(document) > MAX_PAGES:
        return Extracted(len(document))
    pages, scanned, characters = [], [], 0
    for number in range(len(document)):
        with closing(document[number]) as page:
            sheet = read_sheet(page)
            lines = [line for line in lines_of(sheet) if line.text]
            length = sum(len(line.text) for line in lines)
            if length < STAMP and _is_picture(page):
                scanned.append(number + 1)
        pages.append(Page(lines, sheet.box, sheet.vertical))
        if (characters := characters + length) > MAX_CHARACTERS:
            return Extracted(len(document), characters)
    bodies, margins = [], []
    for (lines, _box, _vertical), marginal in zip(pages, marginal_lines(pages), strict=True):
        bodies.append(in_reading_order([line for line in lines if line not in marginal]))
        margins += [line.text for line in lines if line in marginal]
    return Extracted(len(pages), characters, False, blocks_of(bodies), margins, scanned)


def _is_picture(page: pypdfium2.PdfPage) -> bool:
    pictures = (item.get_bounds() for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    return bool(area > SCANNED * page.get_width() * page.get_height())


if __name__ == "__main__":
    serve(extract, pypdfium2.PdfiumError)
