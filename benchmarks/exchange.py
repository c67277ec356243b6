"""Each format through the commands, from a cold start, by language and texts: seconds (CPU seconds)
and peak memory. The PDFs are a fiftieth of the texts, since printing them is slow."""

import csv
import io
import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from zipfile import ZipFile

import docx
from openpyxl import Workbook

from benchmarks.documents import as_html, write_pdfs
from benchmarks.measure import measure_sumvote
from benchmarks.samples import prose, sample_texts
from benchmarks.site import Site
from benchmarks.tables import by_language_and_size
from summarizer import Text, write_corpus
from summarizer.formats import FORMATS

# The scores wait for rankings, so `course` times them.
EXPORTS = [name for name in FORMATS if not name.startswith("scores")]
TABLES = ("csv", "votes-csv")
HEADER = ["id", "title", "genre", "text"]


def run(corpora: Path, *chosen: str) -> None:
    by_language_and_size(partial(_measure, corpora), chosen)


def _measure(corpora: Path, language: str, size: int) -> Iterator[tuple[str, object]]:
    texts = sample_texts(corpora, language, size)
    with tempfile.TemporaryDirectory() as folder:
        site, output = Site(Path(folder)), Path(folder, "output")
        assert site.token  # sets the data folder up
        timed = partial(measure_sumvote, environment=site.environment)
        write_corpus(texts, corpus := site.folder / "texts.jsonl")
        yield "`import` jsonl, with ballots", timed("import", corpus, "--study", "class")
        for name in EXPORTS:
            options = ["--study", "class", "--format", name, "--output"]
            yield f"`export` {name}", timed("export", *options, output.with_name(name))
        tables = [output.with_name(n).rename(output.with_name(f"{n}.csv")) for n in TABLES]
        yield "`import` csv and votes-csv", timed("import", *tables, "--study", "again")
        yield "`backup`", timed("backup", "--output", output)
        yield "`restore`", timed("restore", output, "--overwrite")
        for name, write in WRITERS.items():
            write(texts, file := site.folder / name)
            yield f"`import` {name}", timed("import", file, "--study", name)


def _rows(texts: list[Text]) -> list[list[str]]:
    return [[text.id, text.title, text.genre, prose(text)] for text in texts]


def _json(texts: list[Text], path: Path) -> None:
    path.write_text(json.dumps([dict(zip(HEADER, row, strict=True)) for row in _rows(texts)]))


def _csv(texts: list[Text], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([HEADER, *_rows(texts)])


def _xlsx(texts: list[Text], path: Path) -> None:
    book = Workbook()
    sheet = book.worksheets[0]
    for row in [HEADER, *_rows(texts)]:
        sheet.append(row)
    for cell in sheet["D"]:
        cell.data_type = "s"  # even a text that starts with =
    book.save(path)


def _folder(extension: str, texts: list[Text], path: Path) -> None:
    for text in texts:
        file = path / text.genre / f"{text.id}.{extension}"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(_word(text) if extension == "docx" else prose(text).encode())


def _word(text: Text) -> bytes:
    document, content = docx.Document(), io.BytesIO()
    for paragraph in prose(text).split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(content)
    return content.getvalue()


def _zip(texts: list[Text], path: Path) -> None:
    with ZipFile(path, "w") as archive:
        for text in texts:
            archive.writestr(f"{text.genre}/{text.id}.txt", prose(text))


def _pages(texts: list[Text], path: Path) -> None:
    with ZipFile(path, "w") as archive:
        for text in texts:
            archive.writestr(f"{text.id}.html", f"<meta charset=utf-8>{as_html(text)}")


WRITERS: dict[str, Callable[[list[Text], Path], None]] = {
    "texts.json": _json,
    "texts.csv": _csv,
    "texts.xlsx": _xlsx,
    "txt.zip": _zip,
    "md-folder": partial(_folder, "md"),
    "docx-folder": partial(_folder, "docx"),
    "html.zip": _pages,
    "pdf.zip": lambda texts, path: write_pdfs(texts[::50], path),
}
