"""Which reader takes which file."""

from collections.abc import Callable, Iterator

from summarizer.formats.decoding import decode
from summarizer.formats.entries import Context, Entry
from summarizer.formats.files import File
from summarizer.formats.jsonl import read_json
from summarizer.formats.limits import MAX_PROSE_BYTES
from summarizer.formats.markdown import read_markdown
from summarizer.formats.prose import prose_record, without_ruby
from summarizer.formats.release.reading import WITHHELD, read_withheld
from summarizer.formats.tables.delimited import is_tabbed_table, read_delimited
from summarizer.formats.tables.workbook import WORKBOOKS, read_workbook
from summarizer.formats.word import read_word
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
    else:
        yield prose_record(file, text=without_ruby(content))


READERS: dict[str, Reader] = {
    **dict.fromkeys([".txt", ".text"], _read_text),
    **dict.fromkeys([".md", ".markdown"], read_markdown),
    ".docx": read_word,
    **dict.fromkeys([".csv", ".tsv", ".tab"], read_delimited),
    **dict.fromkeys(WORKBOOKS, read_workbook),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], read_json),
}
ADVICE = {
    **dict.fromkeys([".doc", ".rtf", ".odt", ".pages", ".jtd"], gettext_noop("save it as .docx")),
    **dict.fromkeys([".xlsb", ".numbers"], gettext_noop("save it as .xlsx or .csv")),
    **dict.fromkeys([".pdf", ".html", ".htm"], gettext_noop("copy its text into a .txt file")),
    **dict.fromkeys(
        [".7z", ".rar", ".lzh", ".tar", ".gz", ".tgz"], gettext_noop("unpack it first")
    ),
    ".arff": gettext_noop("it holds no wording; import a JSON Lines export instead"),
}


def reader_for(file: File) -> Reader:
    if file.path.name == WITHHELD:
        return read_withheld
    if not file.extension:
        return _read_text
    if file.extension not in READERS:
        usual = gettext_noop(
            "leave it out, or save it as .txt, .md, .docx, .csv, .tsv, .xlsx, .json or .jsonl"
        )
        advice = _(ADVICE.get(file.extension, usual))
        raise CorpusError(
            _("%(extension)s files are not read; %(advice)s")
            % {"extension": file.extension, "advice": advice}
        )
    return READERS[file.extension]
