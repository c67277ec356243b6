"""Leaving out the rows that hold totals."""

import re
from functools import lru_cache

from summarizer.formats.tables.cells import (
    mark,
)
from summarizer.formats.tables.columns import (
    TOTALS,
)
from summarizer.formats.tables.proposal.draft import Draft
from summarizer.messages import _

FIGURE = re.compile(r"[\d.,%\s]*")


def drop_totals(draft: Draft) -> None:
    table, kept = draft.table, []
    is_label = lru_cache(4096)(lambda cell: mark(cell).strip(":") in TOTALS)
    for row in table.rows:
        if (last := row is table.rows[-1]) or any(map(is_label, row.cells)):
            words = [mark(cell).strip(":") for cell in row.cells if not FIGURE.fullmatch(cell)]
            label = mark(table.cell(row, "sentence") or table.cell(row, "annotator"))
            wording = mark(table.cell(row, "text"))
            named = label.strip(":") in TOTALS or (len(words) == 1 and words[0] in TOTALS)
            unnamed = not words and table.has("sentence") and not label
            # A formula that was never worked out leaves its cell empty.
            figures = sum(map(bool, row.cells)) > len(words) or (last and len(table.headers) > 2)
            numbered = table.has("sentence") and table.cell(row, "position").isdecimal()
            is_text = wording and len(row.cells) < 3
            if (named or unnamed) and figures and not numbered and not is_text:
                draft.totals.append(row.place)
                draft.context.report.leave_out(row.place, _("totals"))
                continue
        kept.append(row)
    table.rows = kept
