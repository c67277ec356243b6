"""A text, split into sentences, with the ballots cast on it."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from summarizer.errors import InputError
from summarizer.language.identify import identify_language
from summarizer.language.sentences import split_text

DEFAULT_GENRE = "general"

# The keys that say where a text is from.
CITATION_KEYS = frozenset(
    "citation credit source url doi author authors publisher date year page license licence "
    "copyright colophon 出典 著者 筆者 媒体 掲載紙 掲載日 日付 発行日".split()
)
EXCLUDED, SIMULATED = "excluded_ballots", "simulated_annotators"  # keys in a corpus file
ATTRIBUTES, SYSTEMS = "annotator_attributes", "system_scores"
REFERENCE, NOTES = "reference_positions", "reference_notes"
ROUNDS, BALLOT_ROUNDS = "study_rounds", "ballot_rounds"
OPTIONAL_KEYS = (ATTRIBUTES, REFERENCE, NOTES, SYSTEMS, ROUNDS, BALLOT_ROUNDS)
GROUP = "group"  # the attribute that names an annotator's class or condition


class CorpusError(InputError):
    """A text or a corpus file cannot be used. The message says where and why."""


@dataclass(frozen=True, kw_only=True)
class Text:
    """Positions count sentences from 0 through the whole text."""

    paragraphs: list[list[str]]
    language: str
    id: str = ""
    title: str = ""
    genre: str = DEFAULT_GENRE
    abstract: str = ""
    headings: list[str | None] = field(default_factory=list)  # one for each paragraph, or none
    ballots: dict[str, list[int]] = field(default_factory=dict)  # annotator to positions
    excluded_ballots: dict[str, list[int]] = field(default_factory=dict)  # never in `ballots`
    simulated_annotators: list[str] = field(default_factory=list)
    # What is known of each annotator, such as {"group": "Monday"}
    annotator_attributes: dict[str, dict[str, str]] = field(default_factory=dict)
    rounds: list[dict[str, Any]] = field(default_factory=list)  # its lessons and homework
    ballot_rounds: dict[str, str] = field(default_factory=dict)  # annotator to a round's name
    # These are never votes.
    reference: list[int] = field(default_factory=list)  # the positions that a teacher picked
    reference_notes: dict[str, str] = field(default_factory=dict)  # by position, as in JSON
    system_scores: dict[str, list[float]] = field(default_factory=dict)  # by outside system
    extra: dict[str, Any] = field(default_factory=dict)  # a corpus file's other keys

    @classmethod
    def from_prose(cls, prose: str, *, language: str | None = None, **fields: Any) -> Self:
        """Split running prose into a text, detecting its language unless it is given."""
        language = language or identify_language(prose)
        return cls(paragraphs=split_text(prose, language), language=language, **fields)

    @property
    def sentences(self) -> list[str]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]

    @property
    def all_ballots(self) -> dict[str, list[int]]:
        """The counted ballots and the excluded ones."""
        return {**self.ballots, **self.excluded_ballots}

    def __len__(self) -> int:
        return sum(map(len, self.paragraphs))


def fold_genre(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".。")


def unify_genres(texts: Iterable[Text], known: Iterable[str] = ()) -> list[Text]:
    """Spell each genre as it was first spelt: "News" and "news" are one genre."""
    first = {fold_genre(name): name for name in known}
    return [replace(t, genre=first.setdefault(fold_genre(t.genre), t.genre)) for t in texts]


def by_genre(texts: Iterable[Text]) -> dict[str, list[Text]]:
    """Group texts by genre, keeping their order."""
    genres: dict[str, list[Text]] = {}
    for text in texts:
        genres.setdefault(text.genre, []).append(text)
    return genres


def record_from_text(text: Text) -> dict[str, Any]:
    described = {
        "id": text.id,
        "title": text.title,
        "genre": text.genre,
        "language": text.language,
        "abstract": text.abstract,
        "headings": text.headings,
    }
    filled = {key: value for key, value in described.items() if value}
    marks = {
        EXCLUDED: text.excluded_ballots,
        SIMULATED: text.simulated_annotators,
        ATTRIBUTES: text.annotator_attributes,
        ROUNDS: text.rounds,
        BALLOT_ROUNDS: text.ballot_rounds,
        REFERENCE: text.reference,
        NOTES: text.reference_notes,
        SYSTEMS: text.system_scores,
    }
    own = {key: value for key, value in marks.items() if value}
    # An older file may have used one of those keys for something else.
    extra = {f"{key} (other)" if key in own else key: value for key, value in text.extra.items()}
    return {**filled, "paragraphs": text.paragraphs, "ballots": text.ballots, **extra, **own}
