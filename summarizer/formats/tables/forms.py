"""Tables with a row for each ballot: a form's responses, or a column of marks for each sentence."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from summarizer.formats.documents.prose import prose_record
from summarizer.formats.entries import Context, Entry, KnownTexts, Vote, gathered
from summarizer.formats.faults import second_ballot
from summarizer.formats.files import File
from summarizer.formats.tables.cells import plain
from summarizer.formats.tables.rows import Row
from summarizer.formats.tables.table import Table, is_prose
from summarizer.formats.tables.votes import Marks, numbered, vote_of
from summarizer.language.fingerprints import squeezed
from summarizer.messages import _
from summarizer.text import CorpusError, Text

BRACKETED = re.compile(
    r"\A[^\[]*+\[(.+)\]\Z", re.S
)  # Google Forms heads a grid "Question [Choice]"


def read_ballots(table: Table, file: File, context: Context) -> Iterator[Entry]:
    grid, known = table.columns("sentence_marks"), context.texts
    marks, wordings = Marks(table, grid), [wording_of(table.headers[at]) for at in grid]
    is_text = 2 * sum(map(is_prose, wordings)) > len(grid) and not table.has("id", "title")
    if is_text and not any(text_quoted(wording, known) for wording in wordings):
        yield prose_record(file, paragraphs=[wordings])  # the headers are the text
    quoted = {at: text_quoted(table.headers[at], known) for at in grid}
    for at in table.columns("choices"):
        quoted[at] = usual_text(table.cells(at), known)
    places = {at: _position(table.headers[at], quoted[at]) for at in grid}
    worded, counted = list[Vote](), list[Vote]()
    for row in table.rows:
        if not any(table.at(row, at) for at in table.columns("sentence_marks", "choices")):
            context.report.leave_out(row.place, _("no answer"))
            continue
        with context.faults.at(row.place):
            for name, picks in _picks(table, row, context, quoted).items():
                worded.append(vote_of(table, row, context, picks, name)._replace(whole=True))
            answered = {id(quoted[at]) for at in grid if table.at(row, at)}
            for at in grid:
                if id(text := quoted[at]) not in answered:
                    continue
                vote = vote_of(table, row, context, [places[at]], text.id if text else "")
                (worded if text else counted).append(vote._replace(picked=marks.is_pick(row, at)))
    _check_one_row_each(worded + counted, context)
    yield from worded
    if counted:
        yield from numbered(gathered(counted), table, table.header("sentence_marks"), context)


def _picks(
    table: Table, row: Row, context: Context, quoted: dict[int, Text | None]
) -> dict[str, list[int]]:
    picks = defaultdict[str, list[int]](list)
    named = context.texts.named(table.cell(row, "id") or table.cell(row, "title"))
    for at in table.columns("choices"):
        if cell := table.at(row, at):
            text = named or quoted[at]
            if not named and not (text and sentences_in(cell, text)):
                text = text_quoted(cell, context.texts)
            if not (text and sentences_in(cell, text)):
                raise _not_found(cell)
            picks[text.id] += sentences_in(cell, text)
    return picks


def _position(header: str, text: Text | None) -> int:
    if text:
        return sentences_in(header, text)[0]
    if number := re.search(r"(\d{1,5})(文目?)?\W{0,2}\Z", plain(header)):
        return int(number[1])
    raise _not_found(header)


def _check_one_row_each(votes: list[Vote], context: Context) -> None:
    places: dict[tuple[str, str], str] = {}
    for place, text, annotator in dict.fromkeys(vote[:3] for vote in votes):
        with context.faults.at(place):
            if (first := places.setdefault((text, annotator), place)) != place:
                raise second_ballot(annotator, text, first)


def _not_found(cell: str) -> CorpusError:
    return CorpusError(
        _('"%(cell)s" is not made of the sentences of one text; import the texts with their votes')
        % {"cell": cell[:40]}
    )


def wording_of(cell: str) -> str:
    inner = BRACKETED.search(cell) if not re.search(r"\[\d+\]\Z", cell) else None  # not a citation
    return inner[1] if inner else cell


def usual_text(cells: list[str], texts: KnownTexts) -> Text | None:
    """Find the text that a column's answers quote. A few may be in the student's own words."""
    answers = islice(filter(None, cells), 5)
    return next(filter(None, (text_quoted(cell, texts) for cell in answers)), None)


def text_quoted(cell: str, texts: KnownTexts) -> Text | None:
    """Find the only text whose sentences make up a cell."""
    if len(cell) < 4 or not any(map(str.isalpha, cell)):
        return None
    candidates = texts.quoted_in(squeezed(cell) + squeezed(wording_of(cell)))
    found = [text for text in candidates if sentences_in(cell, text)]
    return found[0] if len(found) == 1 else None


def sentences_in(cell: str, text: Text) -> list[int]:
    """Return the positions of a cell's sentences, or none if it holds other words too."""
    rest, sentences = squeezed(cell), list(map(squeezed, text.sentences))
    if (inner := squeezed(wording_of(cell))) in sentences:
        rest = inner
    positions = []
    present = [at for at, sentence in enumerate(sentences) if sentence in rest]
    for at in sorted(present, key=lambda at: -len(sentences[at])):  # one may lie within another
        if sentences[at] in rest:
            if sentences.count(sentences[at]) > 1:
                return []
            rest = rest.replace(sentences[at], ";")
            positions.append(at)
    return [] if any(map(str.isalpha, rest)) else sorted(positions)
