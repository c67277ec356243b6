"""How much an import may hold. docs/reference/formats.md states each of these."""

from enum import StrEnum

from summarizer.messages import _, gettext_noop
from summarizer.text import CorpusError

MB = 10**6

MAX_SENTENCES = 20_000
MAX_CHARACTERS = 2_000_000
MAX_LINES = 200_000  # of prose, before it is split
MAX_NAME = 200  # of an id, a genre or an annotator

MAX_FILE_BYTES = 100 * MB
MAX_PROSE_BYTES = 10 * MB  # a file that is one text, or the XML of a .docx
MAX_UNPACKED_BYTES = 250 * MB  # from all the archives of an import
MAX_FILES = 50_000  # likewise
MAX_NESTING = 2  # a ZIP in a ZIP
MAX_PACKING = 100  # how many times its packed size a large part of an .xlsx may be
MAX_OLD_WORKBOOK_BYTES = 30 * MB  # .xls and .ods
MAX_MARKDOWN_LINES = 50_000
MAX_JSON_VALUES = 3_000_000  # in one line, or in a file that is one value
MAX_JSON_RECORD = 30 * MB  # a line of JSON Lines, or a string
MAX_ROWS = 2_000_000  # or lines, of CSV and JSON
MAX_COLUMNS = 1000

A_FILE = gettext_noop("a file")


class Unit(StrEnum):
    """What a limit counts."""

    CHARACTERS = gettext_noop("characters")
    CHARACTERS_ON_ONE_LINE = gettext_noop("characters on one line")
    COLUMNS = gettext_noop("columns")
    FILES = gettext_noop("files")
    JSON_VALUES = gettext_noop("JSON values")
    LINES = gettext_noop("lines")
    ROWS = gettext_noop("rows")
    SENTENCES = gettext_noop("sentences")
    SENTENCES_IN_ONE_TEXT = gettext_noop("sentences in one text")


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        size = limit // MB
        raise CorpusError(
            _("the limit for %(what)s is %(size)s MB; divide it into smaller ones")
            % {"what": _(what), "size": size}
        )


def check_count(count: int, limit: int, what: Unit) -> None:
    if count > limit:
        raise CorpusError(
            _("it has too many %(what)s; the limit is %(limit)s")
            % {"what": _(what), "limit": f"{limit:,}"}
        )


def check_lines(content: str, limit: int) -> None:
    check_count(max(map(content.count, "\r\n")), limit, Unit.LINES)
