"""Which columns say who voted, and which describe them."""

from summarizer.formats.tables.attributes import describes_people, usual_meaning
from summarizer.formats.tables.cells import mark
from summarizer.formats.tables.columns import PEOPLE, fold
from summarizer.formats.tables.proposal.draft import Draft
from summarizer.messages import gettext_noop

MAY_BE_VOTERS = gettext_noop("%(columns)s may say who voted. What does it mean?")


def find_voters(draft: Draft) -> None:
    """Find who voted, under a header that could as well name an author or a speaker."""
    table = draft.table
    if table.has("annotator", "text"):
        return
    texts = list(zip(table.cells("id"), table.cells("title"), strict=True))
    rows = list(zip(texts, table.cells("sentence"), strict=True))
    repeated = table.has("sentence") and 3 * len(set(rows)) <= 2 * len(rows) and len(rows) > 3
    # An address tells two people apart where a name may not.
    for at, cells in sorted(draft.unknown(), key=lambda found: "@" not in "".join(found[1][:1])):
        listed = fold(table.headers[at]) in PEOPLE
        listed = listed and {"", "anonymous", "匿名"}.isdisjoint(map(mark, cells))
        parts = repeated and len(set(zip(rows, cells, strict=True))) == len(rows)
        varies = len(set(zip(texts, cells, strict=True))) > len(set(texts))
        if listed and (parts or not table.has("sentence")):
            draft.assign([at], "annotator")
            return
        if (parts and 2 * len(set(cells)) <= len(cells)) or (listed and varies and any(texts[0])):
            draft.ask([at], MAY_BE_VOTERS, "annotator", "ignore")


def find_attributes(draft: Draft) -> None:
    """Find the columns about who voted, beside their votes or in a table of people."""
    table = draft.table
    of_people = not table.row_kind and table.has("annotator") and not table.has("title")
    if of_people:
        people, voters = table.cells("annotator"), draft.context.texts.names("annotator")
        once = len(set(people)) == len(people) and (table.has_vague_id or not table.has("id"))
        of_people = once and bool(voters or draft.context.texts.any_read)
    if of_people or table.row_kind in ("vote", "ballot"):
        for at in table.columns("", "language", "genre"):
            meaning = usual_meaning(table, at) or "attribute" * describes_people(table, at)
            draft.assign([at], meaning or table.meanings[at])
