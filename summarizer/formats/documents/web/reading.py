"""Reading a saved web page as one text. Nothing that it refers to is fetched."""

import codecs
import email
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from summarizer.formats.archives import damaged
from summarizer.formats.decoding import decode
from summarizer.formats.documents.isolation import Budget
from summarizer.formats.documents.prose import blocks_record, examples
from summarizer.formats.entries import Context, Record
from summarizer.formats.files import File
from summarizer.formats.limits import MAX_PROSE_BYTES, MB, Unit, check_count, check_size
from summarizer.messages import _, gettext_noop
from summarizer.text import CorpusError

BUDGET = Budget(megabytes=500, seconds=20)
MAX_TAGS = 50_000
MAX_ARCHIVE_BYTES = 50 * MB
MAX_ARCHIVE_LINES = 1_000_000

PAGE_EXTENSIONS = (".html", ".htm", ".xhtml")
A_PAGE = gettext_noop("a web page")
START_TAG = re.compile(r"<[A-Za-z]")
CHARSET = re.compile(rb"""(?i)<(?:meta|\?xml)[^<>]{1,200}?(?:charset|encoding) ?= ?["']?([\w-]+)""")
# What browsers mean by these names, as in the WHATWG Encoding Standard.
WIDER = {
    "shift_jis": "cp932",
    "iso8859-1": "cp1252",
    "ascii": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
}
PARTS_FOLDER = re.compile(r"(.+)[_.]files")


def read_web_page(file: File, context: Context) -> Iterator[Record]:
    yield _record(file, context, file.read(MAX_PROSE_BYTES, A_PAGE))


def read_web_archive(file: File, context: Context) -> Iterator[Record]:
    """Read what a browser saves as a single file: a MIME message, whose first page is the one."""
    content = file.read(MAX_ARCHIVE_BYTES, gettext_noop("a web page in a single file"))
    check_count(max(map(content.count, b"\r\n")), MAX_ARCHIVE_LINES, Unit.LINES)
    try:
        parts = email.message_from_bytes(content).walk()
        page = next(part for part in parts if part.get_content_type() == "text/html")
    except (RecursionError, StopIteration):
        raise damaged() from None
    markup = page.get_payload(decode=True)
    assert isinstance(markup, bytes)
    check_size(len(markup), MAX_PROSE_BYTES, A_PAGE)
    yield _record(file, context, markup, page.get_content_charset(""))


def without_page_parts(files: list[File], context: Context) -> list[File]:
    """Leave out the folder of pictures, scripts and frames that a browser saves beside a page."""
    pages = {(f.archive, f.path.with_suffix("")) for f in files if f.extension in PAGE_EXTENSIONS}

    def parts_folder(file: File) -> PurePosixPath | None:
        for folder in file.path.parents if pages else ():
            named = PARTS_FOLDER.fullmatch(folder.name)
            if named and (file.archive, folder.parent / named[1]) in pages:
                return folder
        return None

    folders = list(map(parts_folder, files))
    for folder in dict.fromkeys(filter(None, folders)):
        context.report.leave_out(str(folder), _("the parts of a saved web page"))
    return [file for file, folder in zip(files, folders, strict=True) if folder is None]


def _record(file: File, context: Context, content: bytes, charset: str = "") -> Record:
    markup = decode(content, context.options.encoding or _stated_encoding(content, charset))
    if len(START_TAG.findall(markup)) > MAX_TAGS:
        raise CorpusError(
            _("the limit for a web page is %(tags)s tags; print it to a PDF")
            % {"tags": f"{MAX_TAGS:,}"}
        )
    if (found := context.parser.run(f"{__package__}.article", markup.encode(), BUDGET)) is None:
        raise damaged()
    blocks, left_out = found
    if not any(text and not is_heading for text, is_heading in blocks):
        raise CorpusError(_("the page holds no article; if a browser shows one, print it to a PDF"))
    if left_out:
        message = _("what surrounds the article was left out: %(examples)s")
        context.report.note(file.place, message % {"examples": examples(left_out)})
    return blocks_record(file, blocks, context.options)


def _stated_encoding(content: bytes, charset: str) -> str | None:
    """Return it if the bytes fit it. `decode` knows Unicode whatever a page states."""
    stated = CHARSET.search(content)
    label = charset or (stated[1].decode().lower() if stated else "")
    try:
        name = codecs.lookup("cp932" if label in ("x-sjis", "windows-31j") else label).name
        content.decode(name := WIDER.get(name, name))
    except (LookupError, ValueError):
        return None
    return None if name.startswith("utf") else name
