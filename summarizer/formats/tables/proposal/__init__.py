"""Proposing what each column of a table means: by the options, its header, and then its cells.

Only this package guesses, and where two readings differ it asks. The readers follow the meanings.
"""

from summarizer.formats.tables.columns import MAY_BE_VOTES
from summarizer.formats.tables.exports import ABOUT_ANNOTATOR, OWN_COLUMNS
from summarizer.formats.tables.proposal.ballot_rows import propose_ballot_rows, propose_vote_rows
from summarizer.formats.tables.proposal.draft import Draft
from summarizer.formats.tables.proposal.people import find_attributes, find_voters
from summarizer.formats.tables.proposal.sentence_rows import find_marks, propose_sentence_rows
from summarizer.formats.tables.proposal.totals import drop_totals
from summarizer.formats.tables.proposal.wording import find_wording
from summarizer.text import CITATION_KEYS, GROUP


class Proposal(Draft):
    """Fills in a table's meanings. `questions` then holds what only a person can say."""

    def make(self) -> None:
        table = self.table
        if table.exported:
            if table.row_kind == "sentence":  # someone may have added a tally to the sheet
                added = {at: c for at, c in self.unknown() if table.headers[at] not in OWN_COLUMNS}
                self.ask(find_marks(self, added), MAY_BE_VOTES, "marks", "ignore")
            for at, header in enumerate(table.headers):
                if header == GROUP or header.startswith(ABOUT_ANNOTATOR):
                    self.assign([at], "group" if header == GROUP else "attribute")
        else:
            drop_totals(self)
            find_wording(self)
            find_voters(self)
            if table.row_kind == "vote":
                propose_vote_rows(self)
            elif not table.has("text", "sentence"):
                propose_ballot_rows(self)
            elif not table.has("text"):
                propose_sentence_rows(self)
            find_attributes(self)
        for at, header in enumerate(table.headers):
            if not table.uses(table.meanings[at]) and table.meanings[at] != "ignore":
                cites = table.row_kind == "sentence" and header.lower() in CITATION_KEYS
                if table.row_kind == "text" or (cites and table.has("sentence")):
                    self.assign([at], "keep")
                elif table.row_kind or not table.meanings[at]:
                    self.assign([at], "ignore")
