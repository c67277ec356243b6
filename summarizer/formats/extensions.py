"""Which reader takes which file."""

import codecs
from collections.abc import Callable, Iterator

from summarizer.formats.decoding import decode
from summarizer.formats.documents.aozora import aozora_blocks, without_ruby
from summarizer.formats.documents.markdown import read_markdown
from summarizer.formats.documents.pdf.reading import read_pdf
from summarizer.formats.documents.prose import blocks_record, prose_record
from summarizer.formats.documents.web.reading import (
    PAGE_EXTENSIONS,
    read_web_archive,
    read_web_page,
)
from summarizer.formats.documents.word import read_word
from summarizer.formats.entries import Context, Entry
from summarizer.formats.files import File
from summarizer.formats.jsonl import read_json
from summarizer.formats.limits import MAX_PROSE_BYTES
from summarizer.formats.release.reading import WITHHELD, read_withheld
from summarizer.formats.tables.delimited import is_tabbed_table, read_delimited
from summarizer.formats.tables.workbook import WORKBOOKS, read_workbook
from summarizer.messages import _, gettext_noop
from summarizer.text import CorpusError

Reader = Callable[[File, Context], Iterator[Entry]]


def _read_text(file: File, context: Context) -> Iterator[Entry]:
    content = decode(
        file.read(MAX_PROSE_BYTES, gettext_noop("a text file")), context.options.encoding
    )
    if is_tabbed_table(content):  # Excel's "Unicode Text" is a table named .txt
        yield from read_delimited(file, context)
    elif content.startswith('{"'):
        yield from read_json(file, context)
    elif blocks := aozora_blocks(content):
        context.report.note(
            file.place, _("Aozora Bunko's legend, notes and colophon were left out")
        )
        yield blocks_record(file, blocks, context.options)
    else:
        yield prose_record(file, text=without_ruby(content))


def _read_unnamed(file: File, context: Context) -> Iterator[Entry]:
    """Standard input and pasted text have no extension to tell their kind."""
    start = file.read()[:1000].removeprefix(codecs.BOM_UTF8).lstrip().lower()
    if start.startswith(b"%pdf-"):
        return read_pdf(file, context)
    if start.startswith((b"<!doctype html", b"<html")):
        return read_web_page(file, context)
    return _read_text(file, context)


READERS: dict[str, Reader] = {
    **dict.fromkeys([".txt", ".text"], _read_text),
    **dict.fromkeys([".md", ".markdown"], read_markdown),
    ".docx": read_word,
    ".pdf": read_pdf,
    **dict.fromkeys(PAGE_EXTENSIONS, read_web_page),
    **dict.fromkeys([".mhtml", ".mht"], read_web_archive),
    **dict.fromkeys([".csv", ".tsv", ".tab"], read_delimited),
    **dict.fromkeys(WORKBOOKS, read_workbook),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], read_json),
}
ADVICE = {
    **dict.fromkeys([".doc", ".rtf", ".odt", ".pages", ".jtd"], gettext_noop("save it as .docx")),
    **dict.fromkeys([".xlsb", ".numbers"], gettext_noop("save it as .xlsx or .csv")),
    ".webarchive": gettext_noop("save it as .html or .pdf"),
    **dict.fromkeys(
        [".7z", ".rar", ".lzh", ".tar", ".gz", ".tgz"], gettext_noop("unpack it first")
    ),
    ".arff": gettext_noop("it holds no wording; import a JSON Lines export instead"),
}


def reader_for(file: File) -> Reader:
    if file.path.name == WITHHELD:
        return read_withheld
    if not file.extension:
        return _read_unnamed
    if file.extension not in READERS:
        usual = gettext_noop(
            "leave it out, or save it as .txt, .md, .docx, .pdf, .html, .csv, .tsv, .xlsx, "
            ".json or .jsonl"
        )
        advice = _(ADVICE.get(file.extension, usual))
        raise CorpusError(
            _("%(extension)s files are not read; %(advice)s")
            % {"extension": file.extension, "advice": advice}
        )
    return READERS[file.extension]
