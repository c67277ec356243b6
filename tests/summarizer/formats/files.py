"""Files for the tests, built as other programs would save them."""

import io
import zipfile

import openpyxl

from summarizer.formats.reading import ReadOptions, Source, read_sources
from summarizer.formats.writing import FORMATS, Export


def read(files, known=(), **options):
    sources = [Source(n, c.encode() if isinstance(c, str) else c) for n, c in files.items()]
    by_id = {text.id: text for text in known}
    return read_sources(sources, ReadOptions(**options), stored=by_id)


def written(name, texts, **fields):
    return b"".join(FORMATS[name].write(Export(name="study", texts=lambda: iter(texts), **fields)))


def saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return saved(book)


def zipped(files, name_encoding=None):
    """With an encoding, the names are stored in it and do not say so."""

    class Info(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(name_encoding), self.flag_bits

    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(Info(name) if name_encoding else name, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
