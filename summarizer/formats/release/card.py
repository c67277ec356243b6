"""A release's data card."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from summarizer import __version__
from summarizer.formats.export import Export
from summarizer.formats.release.fields import as_text
from summarizer.formats.release.reading import CHECKSUMS, WITHHELD, WORDED
from summarizer.messages import number_of
from summarizer.tables import Table, for_markdown
from summarizer.text import Text

COUNTS = ("Genre", "Texts", "Sentences", "Annotators", "Ballots", "Votes", "Excluded ballots", "α")
WITH_WORDING = f"- `{WORDED}`: the texts and their ballots, one text a line.\n"
WITHOUT_WORDING = f"""\
- `{WITHHELD}`: each text's ballots and outline, without its wording. A sentence's
  length counts characters other than white space. A long sentence has the first 16 digits of their
  SHA-256 in UTF-8. A short one, which could be guessed, has only its punctuation; `features.csv`
  lacks its EndCue, and every Weight. With your own copies of the texts,
  `sumvote import RELEASE.zip COPIES --study NAME` gives the whole study back.
"""
OTHER_FILES = f"""\
- `votes.csv`: a row for each vote. Positions count sentences from 0 through the whole text.
- `features.csv`: Nomoto's features and the class of each sentence of the voted texts.
- `{CHECKSUMS}`: checksums, for `sha256sum -c`.
"""


@dataclass
class _Tally:
    texts: int = 0
    ballots: int = 0
    excluded: int = 0
    annotators: set[str] = field(default_factory=set)
    votes: "array[int]" = field(default_factory=lambda: array("I"))  # for each sentence
    judges: "array[int]" = field(default_factory=lambda: array("I"))

    def add(self, text: Text) -> None:
        from summarizer.votes.counts import vote_counts

        self.texts += 1
        self.ballots += len(text.ballots)
        self.excluded += len(text.excluded_ballots)
        self.annotators.update(text.ballots)
        self.votes.extend(vote_counts(text).tolist())
        self.judges.extend([len(text.ballots)] * len(text))

    def cells(self) -> list[str]:
        from summarizer.votes.tallies import krippendorff_alpha

        alpha = krippendorff_alpha(self.votes, self.judges)
        counts = [self.texts, len(self.votes), len(self.annotators), self.ballots, sum(self.votes)]
        return [*map(str, [*counts, self.excluded]), "–" if alpha is None else f"{alpha:.3f}"]


def card_lines(export: Export) -> Iterator[str]:
    genres, total = defaultdict[str, _Tally](_Tally), _Tally()
    simulated: set[str] = set()
    credited = False
    for text in export.texts():
        credited = credited or bool(_credit(text))
        genres[text.genre].add(text)
        total.add(text)
        simulated.update(text.simulated_annotators)
    yield f"# {for_markdown(export.name or 'A sumvote study')}\n\n"
    yield f"Votes on the sentences that belong in a summary, exported by sumvote {__version__}.\n\n"
    if simulated:
        yield f"**The ballots of {number_of(len(simulated), 'annotator')} are simulated.**\n\n"
    rows = [[name, *tally.cells()] for name, tally in [*genres.items(), ("All", total)]]
    note = "Agreement is Krippendorff's α over sentences. Excluded ballots count nowhere else."
    yield Table("Counts and agreement", COUNTS, rows, [note]).markdown() + "\n\n"
    described = export.settings | {"instructions": export.instructions}
    if settings := [[str(key), str(value)] for key, value in described.items() if value != ""]:
        yield Table("Settings", ("Setting", "Value"), settings).markdown() + "\n\n"
    yield f"### Files\n\n{WITH_WORDING if export.with_wording else WITHOUT_WORDING}{OTHER_FILES}"
    if credited:
        yield "\n### Credits\n\n"
        for text in export.texts():
            yield f"- {text.id}: {for_markdown(_credit(text) or 'no credit was given')}\n"


def _credit(text: Text) -> str:
    described = {"title": text.title} | text.extra
    return "; ".join(f"{key}: {as_text(value)}" for key, value in described.items() if value)
