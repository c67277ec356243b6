"""Leaving out the rows that hold totals."""

import re

from summarizer.formats.tables.cells import mark
from summarizer.formats.tables.columns import TOTALS
from summarizer.formats.tables.proposal.draft import Draft
from summarizer.messages import _

FIGURE = re.compile(r"[\d.,%\s]*")


def drop_totals(draft: Draft) -> None:
    table, dropped = draft.table, []
    labelled = table.rows.holding(lambda cell: mark(cell).strip(":") in TOTALS)
    last = len(table.rows) - 1
    for at in sorted({*labelled, last} - {-1}):
        row = table.rows[at]
        words = [mark(cell).strip(":") for cell in row.cells if not FIGURE.fullmatch(cell)]
        label = mark(table.cell(row, "sentence") or table.cell(row, "annotator"))
        wording = mark(table.cell(row, "text"))
        named = label.strip(":") in TOTALS or (len(words) == 1 and words[0] in TOTALS)
        unnamed = not words and table.has("sentence") and not label
        # A formula that was never worked out leaves its cell empty.
        figures = sum(map(bool, row.cells)) > len(words) or (at == last and table.headers[2:])
        numbered = table.has("sentence") and table.cell(row, "position").isdecimal()
        is_text = wording and len(row.cells) < 3
        if (named or unnamed) and figures and not numbered and not is_text:
            draft.totals.append(row.place)
            draft.context.report.leave_out(row.place, _("totals"))
            dropped.append(at)
    table.rows = table.rows.without(dropped)
