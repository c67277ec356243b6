"""Tables with a row for each sentence: which columns part its texts, and which hold marks."""

import re
from itertools import groupby, pairwise

from summarizer.formats.tables.cells import NO, YES, are_marks, are_numbers, mark
from summarizer.formats.tables.columns import ASIDES, MAY_BE_VOTES, PARTS, TOTALS, fold, role_of
from summarizer.formats.tables.proposal.draft import MAY_NUMBER, Draft
from summarizer.messages import gettext_noop
from summarizer.text import CITATION_KEYS

FLAG = re.compile("(?i)(is|has)[_ ]")
COUNTS = gettext_noop("%(columns)s counts votes but does not say whose, so it gives no ballots.")
MAY_PART = gettext_noop("%(columns)s may part several texts. What does it mean?")


def propose_sentence_rows(draft: Draft) -> None:
    table = draft.table
    ids = table.cells("id")
    if table.has_vague_id and len(ids) > 1 and all(ids):
        shuffled = table.has("position") and len(set(ids)) < len(ids)
        if not shuffled and all(one != other for one, other in pairwise(ids)):
            numbers = all(map(str.isdecimal, ids)) and not table.has("position")
            draft.assign(table.columns("id"), "position" if numbers else "ignore")
    elif table.has_vague_id and 2 * len(set(ids) - {""}) > len(ids) > 2:
        draft.ask(table.columns("id"), MAY_NUMBER, "id", "ignore")
    for at in table.columns("picked"):  # without an annotator, it is one person's marks
        table.meanings[at] = "marks" if at in draft.chosen else ""
    unknown = {at: table.cells(at) for at in table.columns("")}
    doubtful = find_marks(draft, unknown)
    for at, cells in unknown.items():
        name = fold(table.headers[at])
        tells = role_of(name) in ("id", "genre") or name in CITATION_KEYS - PARTS
        tells = tells or not (table.has("title") or name in ASIDES | PARTS)
        if tells and not table.meanings[at] and not table.has("id") and _changes_in_runs(cells):
            draft.ask([at], MAY_PART, "id", *["marks"] * (at in doubtful), "ignore")
    draft.ask(doubtful, MAY_BE_VOTES, "marks", "ignore")


def find_marks(draft: Draft, unknown: dict[int, list[str]]) -> list[int]:
    """Find the columns that mark sentences, and return those that only may."""
    table = draft.table
    names = {at: fold(table.headers[at]) for at in unknown}
    totals = [at for at in unknown if names[at] in TOTALS]
    named = [at for at in unknown if role_of(names[at]) == "picked"]
    asides = [at for at in unknown if names[at] in ASIDES | PARTS]
    marks = [at for at, cells in unknown.items() if are_marks(cells) and at not in totals]
    varied = [at for at in marks if {*map(mark, unknown[at])} & YES and _has_unmarked(unknown[at])]
    # A data frame's index of two rows is 0 and 1, too.
    marks = [at for at in marks if at not in asides or (at in varied and len(table.rows) > 2)]
    varied = [at for at in varied if at in marks]
    labels = [at for at in varied if at in named]
    flags = any(at in asides or FLAG.match(table.headers[at]) for at in varied)
    doubtful = []
    if labels == marks or (len(varied) > 1 and not flags and not labels):
        draft.assign(marks, "marks")
    elif varied or table.has("marks") or any("" in unknown[at] or at in named for at in marks):
        doubtful += marks
    marking = {*marks, *table.columns("marks")}
    sums = [str(sum(mark(table.at(row, at)) in YES for at in marking)) for row in table.rows]
    for at, cells in unknown.items():
        if at in marks or at in asides or not any(cells):
            continue
        counts = (at in named or at in totals) and are_numbers(cells)
        if counts or (marking and [mark(cell) or "0" for cell in cells] == sums):
            draft.assign([at], "ignore")
            draft.ask([] if marking else [at], COUNTS, "ignore")
        elif at in named or _look_like_marks(cells):
            doubtful.append(at)
    return doubtful


def _has_unmarked(cells: list[str]) -> bool:
    """Whether some row has no mark."""
    return any(mark(cell) in NO for cell in set(cells))


def _look_like_marks(cells: list[str]) -> bool:
    """Whether there are a few signs among blanks, or two words such as "keep" and "drop"."""
    signs = set(map(mark, set(cells))) - NO
    if _has_unmarked(cells):
        return len(signs) < 6 and (bool(signs & YES) or all(len(sign) < 3 for sign in signs))
    return len(signs) == 2 and all(map(str.isalpha, signs)) and len(list(groupby(cells))) > 2


def _changes_in_runs(cells: list[str]) -> bool:
    """Whether the cells change in runs, as the names of several texts would."""
    runs = [cell for cell, _run in groupby(filter(None, cells))]
    return (
        bool(cells and cells[0])
        and 1 < len(runs) == len(set(runs)) < len(cells)
        and not are_marks(cells)
    )
