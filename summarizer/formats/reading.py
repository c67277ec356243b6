"""Reading texts and ballots from files of any kind: all of them, or none."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from os import PathLike
from typing import Any

from summarizer.formats.documents.web.reading import without_page_parts
from summarizer.formats.entries import (
    Context,
    Entry,
    Found,
    KnownTexts,
    Later,
    Person,
    Progress,
    Record,
    Vote,
    Votes,
    Withheld,
    gathered,
)
from summarizer.formats.extensions import reader_for
from summarizer.formats.faults import MAX_FAULTS, AmbiguousError
from summarizer.formats.files import File, Source, distinct_names, file_of, files_in, sources_at
from summarizer.formats.merging import add_attributes, add_votes, settle_ids
from summarizer.formats.options import ReadOptions
from summarizer.formats.records import DEFAULTS, text_from_record
from summarizer.formats.release.publishing import NUMBERED
from summarizer.formats.release.reading import WORDED, without_release_extras
from summarizer.formats.release.repeats import imported_before
from summarizer.formats.release.restoring import restore
from summarizer.formats.report import Report
from summarizer.formats.tables.columns import ask_for_text, chosen_meanings, fold
from summarizer.messages import _
from summarizer.text import CorpusError, Text, unify_genres

__all__ = ["AmbiguousError", "ReadOptions", "Source", "read_corpus", "read_sources", "sources_at"]

logger = logging.getLogger(__name__)


def read_corpus(path: str | PathLike[str], **options: Any) -> list[Text]:
    """Read a file or a folder. The options are the fields of ReadOptions."""
    return read_sources(sources_at(path), ReadOptions(**options))


def read_sources(
    sources: Iterable[Source],
    options: ReadOptions = DEFAULTS,
    *,
    stored: Mapping[str, Text] = {},
    imported: Mapping[str, str] = {},
    progress: Callable[[float], object] = lambda _: None,
    note: Callable[[str], object] = lambda _: None,
    report: Report | None = None,
) -> list[Text]:
    """Read every source. Raises CorpusError, naming the file and row of each fault.

    `stored` holds the texts that the study has, by id, and `imported` the fingerprint that each
    edited one had when it came in. `progress` is told the share that has been read, and `note`
    what the person who imports should know of the result. `report` is filled with how each table
    was read and what was left out; without one, what was left out is logged.
    """
    known = KnownTexts(stored.values())
    context = Context(options, report=report or Report(), texts=known, progress=Progress(progress))
    found: list[Found] = []
    votes: list[Votes] = []
    people: list[Person] = []
    withheld: list[Withheld] = []
    numbered: list[Found | Withheld] = []  # the texts of releases, from version 2 on
    files = _files(sources, context)
    genres = distinct_names(file.path.parent for file in files)
    for number, file, entries in _readings(files, context):
        folder = file.path.parent
        defaults = replace(options, genre=(file.folder and genres[folder]) or options.genre)
        remark = partial(context.report.note, file.place)
        for entry in entries:
            if isinstance(entry, Record):
                with context.faults.at(entry.place):
                    text = text_from_record(entry.fields, defaults, remark)
                    origin = number, entry.loose_id, str(folder), entry.votes
                    found.append(Found(entry.place, text, *origin))
                    known.add(text)
                    if file.path.name == WORDED and NUMBERED.fullmatch(text.id):
                        numbered.append(found[-1])
            elif isinstance(entry, Vote):
                votes += gathered([entry])
            elif isinstance(entry, Votes):
                votes.append(entry)
            elif isinstance(entry, Person):
                people.append(entry)
            elif isinstance(entry, Withheld):
                withheld.append(entry)
    context.faults.check()
    _check_columns(context)
    if withheld:  # then every other text is a copy
        numbered = [entry for entry in withheld if "version" in entry.fields]
    kept = imported_before(numbered, stored.values())
    if withheld:
        found = restore(withheld, found, stored.values(), options.skip_mismatches, note)
    found = [item._replace(text=kept.get(item.text.id, item.text)) for item in found]
    settled = settle_ids(sorted(found, key=lambda item: item.file), stored, imported, context)
    texts = {key: item.text for key, item in settled.items()}
    for key, item in settled.items():
        for vote in item.votes:  # one by one, which keeps the annotators in their order
            votes += gathered([vote._replace(text=key)])
    add_votes(texts, votes, stored.get, stored.values(), context)
    context.faults.check()
    add_attributes(texts, people, stored, context)
    context.faults.check()
    if not texts:
        empty = _("There are no texts to read: the folder or ZIP is empty.")
        reasons = [_("No texts or votes were found."), *context.report.notes]
        raise CorpusError("\n".join(reasons[:MAX_FAULTS]) if files else empty)
    for line in context.report.notes if report is None else ():
        logger.warning("%s", line)
    return unify_genres(texts.values())


def reading_seconds(sources: Iterable[Source]) -> float:
    """Estimate the time on one core, taking all of it to be prose that has to be split."""
    return sum(
        len(source.content) * (4 if source.content[:2] == b"PK" else 1) / 800_000
        + source.name.lower().endswith((".pdf", "html", ".htm", ".mht"))  # slow for their size
        for source in sources
    )


def _check_columns(context: Context) -> None:
    """Refuse an option that names a column which no table or record has."""
    options = context.options
    column = options.text_column
    if column and context.headers and fold(column) not in map(fold, context.headers):
        question = ask_for_text(list(context.headers))
        message = _('no column is named "%(column)s"; %(question)s') % {
            "column": column,
            "question": question,
        }
        raise AmbiguousError(message, question.option, question.choices)
    for choice in options.column:
        places = [place for place in context.report.layouts if choice.startswith(f"{place}:")]
        if not chosen_meanings([choice], next(iter(places), ""), list(context.headers)):
            raise CorpusError(_('no column fits "%(choice)s"') % {"choice": choice})


def _files(sources: Iterable[Source], context: Context) -> list[File]:
    """List every file first, so that an import past a limit is refused before any is parsed."""
    files: list[File] = []
    for file in map(file_of, sources):
        with context.faults.at(file.place):
            files += files_in(file, context.allowance)
    files = without_page_parts(without_release_extras(files, context), context)
    readable, unread = [], []
    for file in files:
        try:
            reader_for(file)
            readable.append(file)
        except CorpusError as reason:
            context.report.leave_out(file.place, reason)
            unread.append(file)
    context.faults.check()
    return readable or unread  # with nothing else to import, each is a fault


def _readings(files: list[File], context: Context) -> Iterator[tuple[int, File, Iterator[Entry]]]:
    """Yield each file's entries, and then those of the tables that wait for the others."""
    waiting: list[tuple[int, File, float, Later]] = []
    total = sum(file.size for file in files) or 1

    def entries(number: int, file: File, share: float, later: Later | None) -> Iterator[Entry]:
        with (
            context.progress.reading(share),
            context.faults.at(later.place if later else file.place),
        ):
            before, empty = len(context.faults), True
            for entry in later.read() if later else reader_for(file)(file, context):
                empty = False
                if isinstance(entry, Later):
                    waiting.append((number, file, context.progress.postpone(), entry))
                yield entry
            if empty and not later and len(context.faults) == before:
                raise CorpusError(_("the file holds no texts"))

    with closing(context.parser):
        for number, file in enumerate(files):
            yield number, file, entries(number, file, file.size / total, None)
    for number, file, share, later in sorted(waiting, key=lambda table: not table[-1].has_wording):
        yield number, file, entries(number, file, share, later)
