"""Which column holds texts, single sentences, or only the names of texts."""

from summarizer.formats.limits import MAX_NAME
from summarizer.formats.tables.cells import are_marks, are_numbers, are_sentences, mark
from summarizer.formats.tables.columns import ask_for_text, fold, role_of
from summarizer.formats.tables.proposal.draft import Draft
from summarizer.formats.tables.table import FORM_HEADERS, is_prose
from summarizer.messages import gettext_noop

TEXT_OR_NAME = frozenset({"text", "article", "document", "記事", "文章", "テキスト"})
MAY_NAME = gettext_noop("%(columns)s may hold texts or only their names. Which?")
MAY_BE_SENTENCES = gettext_noop("%(columns)s may hold whole texts or single sentences. Which?")


def find_wording(draft: Draft) -> None:
    """A column headed "text" may hold texts, single sentences, or the names of texts."""
    table, column = draft.table, draft.table.columns("text")[:1]
    if not table.has("position") and are_numbers(table.cells("sentence")):
        draft.assign(table.columns("sentence"), "position")
    is_form = table.has("annotator") or not FORM_HEADERS.isdisjoint(map(fold, table.headers))
    if not (column or is_form or table.has("sentence")):
        _find_unheaded_sentences(draft)
    if not column or column[0] in draft.chosen:
        return
    header, cells = fold(table.header("text")), table.cells("text")
    given = header == fold(draft.context.options.text_column or "")
    rivals = [at for at, name in enumerate(table.headers) if role_of(name) == "text"]
    if not given and len(set(rivals) - draft.chosen.keys()) > 1:
        draft.questions.append(ask_for_text([table.headers[at] for at in rivals]))
    longest, prose = max(map(len, cells), default=0), any(map(is_prose, cells))
    others = [cells for _at, cells in draft.unknown("picked", "position")]
    marks, picks = any(map(are_marks, others)), list(filter(are_numbers, others))
    answers = marks or picks or any(is_prose(cell) for cells in others for cell in cells[:5])
    naming = "title" if table.has("id") else "id"
    may_name = cells and not given and longest <= MAX_NAME
    if table.has("annotator") and table.has("position", "sentence"):
        named = table.has("sentence") or not prose or all(map(draft.context.texts.named, cells))
        draft.assign(column, naming if named else "sentence")
    elif table.has("sentence"):
        if may_name and header in TEXT_OR_NAME and (len(set(cells)) < len(cells) or "" in cells):
            draft.assign(column, naming)
    elif may_name and (answers or is_form) and all(map(draft.context.texts.named, cells)):
        draft.assign(column, naming)
    elif may_name and not prose and is_form and answers:
        draft.ask(column, MAY_NAME, naming, "text")
    elif longest <= 1000 and len(cells) > 1 and not any(c.startswith("[") for c in cells):
        names = table.cells("id" if table.has("id") and not table.has_vague_id else "title")
        if not any(names) and len(set(table.cells("id"))) < len(cells):
            names = table.cells("id")
        grouped = len(set(names) - {""}) < len(names)
        single = are_sentences(cells)
        numbered = all(map(str.isdecimal, map(mark, table.cells("position"))))
        if grouped and (numbered or (single and marks and all(names))):
            draft.assign(column, "sentence")
        elif grouped and single and (marks or all(names)):
            draft.ask(column, MAY_BE_SENTENCES, "sentence", "text")


def _find_unheaded_sentences(draft: Draft) -> None:
    """The only column of sentences beside marks is a tally's, whatever its header."""
    columns = {at: draft.table.cells(at) for at in draft.table.columns("")}
    worded = [at for at, cells in columns.items() if 2 * sum(map(is_prose, cells)) > len(cells)]
    marks = any(map(are_marks, columns.values()))
    if len(worded) == 1 and marks and are_sentences(columns[worded[0]]):
        draft.assign(worded, "sentence")
