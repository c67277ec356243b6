"""Tables with a row for each vote or each ballot: which columns hold the picks."""

import re
from itertools import pairwise

from summarizer.formats.faults import AmbiguousError
from summarizer.formats.tables.attributes import describes_people, is_steady
from summarizer.formats.tables.cells import are_marks, are_numbers, mark, numbers_in
from summarizer.formats.tables.columns import MAY_BE_VOTES, PEOPLE, TOTALS, fold, role_of
from summarizer.formats.tables.forms import text_quoted, usual_text, wording_of
from summarizer.formats.tables.proposal.draft import MAY_NUMBER, Draft
from summarizer.formats.tables.table import Table, is_prose
from summarizer.messages import _, gettext_noop

NUMBERED = re.compile(r"\D{0,200}\d{1,5}(文目?)?\W{0,2}")
WITHIN = gettext_noop("with %(columns)s, positions may count within each paragraph.")


def propose_vote_rows(draft: Draft) -> None:
    table = draft.table
    numbered = [at for at in table.columns("") if role_of(table.headers[at]) == "position"]
    draft.assign(numbered, "position")
    _find_row_numbers(draft)
    if not all(table.cells("sentence")) and any(table.cells("paragraph")):
        draft.ask(table.columns("paragraph"), WITHIN, "ignore")
    positions = table.columns("position")
    rows = {(*map(mark, row),) for row in set(zip(*map(table.cells, positions), strict=True))}
    gaps = any(not one and other for row in rows for one, other in pairwise(row[1:]))
    if len(positions) > 1 and are_marks(cell for row in rows for cell in row):
        if all(sorted(filter(None, row)) in ([], ["0"], ["1"], ["0", "1"]) for row in rows):
            draft.ask(positions, MAY_BE_VOTES, "sentence_marks", "position")
        else:
            draft.assign(positions, "sentence_marks")
    elif gaps and not any(draft.context.texts.titled_in(table.headers[at]) for at in positions):
        draft.ask(positions, MAY_BE_VOTES, "sentence_marks", "position")  # ranks, perhaps
    for at, cells in draft.unknown():
        words = len(set(cells)) == 2 and all(c[:1].isalpha() and not c[15:] for c in cells if c)
        if fold(table.headers[at]) in TOTALS:
            continue
        about = ["attribute"] * is_steady(table.cells("annotator"), cells)
        if are_marks(cells) or (words and _varies_within_ballots(table, cells)):
            draft.ask([at], MAY_BE_VOTES, *["picked"][table.has("picked") :], *about, "ignore")
        elif _may_be_picks(draft, cells) and role_of(table.headers[at]) != "id":
            draft.ask([at], MAY_BE_VOTES, "position", "picked", *about, "ignore")


def propose_ballot_rows(draft: Draft) -> None:
    """A table without wording: a form's responses, or a grid of marks."""
    table, known = draft.table, draft.context.texts
    marks, numbers, prose = [], [], False
    for at, cells in draft.unknown("picked"):
        if fold(table.headers[at]) in TOTALS | PEOPLE:
            continue
        if are_marks(cells) or not any(cells):
            marks.append(at)
        elif not table.has("id", "title") and all(map(known.named, cells)):
            if are_numbers(cells):
                draft.ask([at], MAY_BE_VOTES, "position", "id", "ignore")
            else:
                draft.assign([at], "id")
        elif usual_text(cells, known):
            draft.assign([at], "choices")
        elif _may_be_picks(draft, cells) or _are_lists(cells):
            numbers.append(at)
        else:
            prose = prose or any(map(is_prose, cells))
    if not table.row_kind and (prose or not (marks[1:] or known or any(table.meanings))):
        return  # texts under a header that is not known
    numbers += [at for at in _find_grid(draft, marks) if any(table.cells(at))]
    clear = [at for at in numbers if _are_lists(table.cells(at)) or table.meanings[at] == "picked"]
    clear = [at for at in clear if not are_marks(table.cells(at))]
    # Several lists are picks only if each question names its text.
    titled = all(known.titled_in(table.headers[at]) for at in numbers)
    if clear and not table.row_kind and (len(numbers) == 1 or titled):
        draft.assign(numbers, "position")
    others = [at for at in numbers if table.meanings[at] != "position"]
    offered = ["sentence_marks"] * table.has("sentence_marks") if table.row_kind else ["position"]
    about = ["attribute"] * all(describes_people(table, at) for at in others)
    draft.ask(others, MAY_BE_VOTES, *offered, *about, "ignore")
    voters = [f"{table.headers[at]}=annotator" for at in table.columns("", "id")]
    if table.has("position") and not table.row_kind and voters:
        question = _("which column says who voted?")
        draft.questions.append(AmbiguousError(question, "column", voters))
    if table.row_kind == "vote":
        propose_vote_rows(draft)
    elif table.row_kind == "ballot":
        _find_row_numbers(draft)


def _find_grid(draft: Draft, marks: list[int]) -> list[int]:
    """Tell a column for each sentence from one for each student. Returns what is neither."""
    table, known = draft.table, draft.context.texts
    worded = [at for at in marks if is_prose(wording_of(table.headers[at]))]
    worded += [at for at in marks if at not in worded and text_quoted(table.headers[at], known)]
    grid = (
        worded if len(worded) > 1 else [at for at in marks if NUMBERED.fullmatch(table.headers[at])]
    )
    filled = [at for at in marks if any(table.cells(at))]
    if table.has("position") and not table.has("annotator"):
        draft.assign(marks, "marks")
        return []
    if len(grid) > 1 and set(grid) & set(filled) and (grid is worded or table.has("annotator")):
        draft.assign(grid, "sentence_marks")
    elif len(filled) > 1 and not table.row_kind:
        draft.ask(marks, MAY_BE_VOTES, "sentence_marks", "marks", "ignore")
        return []
    ids = table.cells("id")
    counts = ids == [str(number) for number in range(1, len(ids) + 1)]
    if table.has("marks") and table.has_vague_id and not table.has("position"):
        draft.assign(table.columns("id"), "position")
    elif table.has("sentence_marks", "choices") and not table.has("annotator"):
        if table.has_vague_id and not counts and not any(map(known.named, ids)):
            draft.assign(table.columns("id"), "annotator")
        elif table.headers[0] == "column 1" and not table.meanings[0] and 0 not in marks:
            draft.assign([0], "annotator")
    return [at for at in marks if table.meanings[at] != "sentence_marks"]


def _find_row_numbers(draft: Draft) -> None:
    """A column headed just "No" that never repeats may number the rows."""
    table, ids = draft.table, draft.table.cells("id")
    if table.has_vague_id and all(map(str.isdecimal, ids)) and len(set(ids)) == len(ids):
        if table.has("title", "choices") or not any(map(draft.context.texts.named, ids)):
            draft.assign(table.columns("id"), "ignore")
        elif len(ids) > 1:
            draft.ask(table.columns("id"), MAY_NUMBER, "id", "ignore")


def _may_be_picks(draft: Draft, cells: list[str]) -> bool:
    """Whether the cells are numbers that a known text has sentences for."""
    if not are_numbers(cells):
        return False
    highest = max(float(number) for cell in set(cells) for number in numbers_in(cell))
    return highest <= max(map(len, draft.context.texts), default=highest)


def _are_lists(cells: list[str]) -> bool:
    return are_numbers(cells) and any(len(numbers_in(cell)) > 1 for cell in set(cells))


def _varies_within_ballots(table: Table, cells: list[str]) -> bool:
    ballots = [table.cells(meaning) for meaning in ("id", "title", "annotator")]
    return len(set(zip(*ballots, cells, strict=True))) > len(set(zip(*ballots, strict=True)))
