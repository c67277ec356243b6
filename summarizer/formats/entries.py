"""What readers find in files, before it becomes texts."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import length_hint
from typing import Any, NamedTuple, Self, TypeVar

from summarizer.formats.archives import Allowance
from summarizer.formats.documents.isolation import Parser
from summarizer.formats.faults import Faults
from summarizer.formats.options import ReadOptions
from summarizer.formats.report import Report
from summarizer.language.fingerprints import squeezed
from summarizer.text import Text

Item = TypeVar("Item")
# Of positions that may count from 1: the place and header of their column, and their table's place
Unsettled = tuple[str, str, str]


class KnownTexts:
    """The texts that a table of votes may refer to: the study's, and those read so far."""

    def __init__(self, stored: Iterable[Text] = ()) -> None:
        self._by_id = {text.id: text for text in stored}
        self._by_title = {text.title: text for text in self._by_id.values() if text.title}
        self._read: list[Text] = []
        self._wordings: dict[str, list[str]] = {}

    def __iter__(self) -> Iterator[Text]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    @property
    def any_read(self) -> bool:
        return bool(self._read)

    def add(self, text: Text) -> None:
        self._read.append(text)
        self._by_id[text.id] = text
        self._wordings.pop(text.id, None)
        if text.title:
            self._by_title[text.title] = text

    def named(self, name: str) -> Text | None:
        return self._by_id.get(name) or self._by_title.get(name)

    def quoted_in(self, wording: str) -> Iterator[Text]:
        """Find the texts with a sentence that stands in this squeezed wording."""
        for key, text in self._by_id.items():
            if key not in self._wordings:
                self._wordings[key] = list(map(squeezed, text.sentences))
            if any(map(wording.__contains__, self._wordings[key])):
                yield text

    def titled_in(self, header: str) -> Text | None:
        """Find the text whose title a form's question holds."""
        titles = [title for title in self._by_title if len(title) > 1 and title in header]
        return self._by_title[max(titles, key=len)] if titles else None

    def only(self) -> Text | None:
        """Return the import's only text, or else the study's."""
        texts = self._read or self._by_id.values()
        return next(iter(texts)) if len(texts) == 1 else None

    def names(self, meaning: str) -> dict[str, None]:
        if meaning == "annotator":
            return {name: None for text in self for name in text.all_ballots}
        return dict.fromkeys([*self._by_title, *self._by_id])


class Progress:
    """Tells what share of an import's bytes has been read."""

    def __init__(self, tell: Callable[[float], object] = lambda _: None) -> None:
        self._tell = tell
        self._done = self._share = 0.0

    @contextmanager
    def reading(self, share: float) -> Iterator[None]:
        self._share = share
        yield
        self._done += self._share
        self._tell(min(self._done, 1))

    def postpone(self) -> float:
        """Take back the file's share, for a table that is read later."""
        share, self._share = self._share, 0
        return share

    def through(self, items: Iterable[Item], total: int | None = None) -> Iterator[Item]:
        """Go through a file's rows. If it has several tables, the first takes its share."""
        share = self.postpone()
        total = total or length_hint(items) or 1
        for item in items:
            yield item
            self._done += share / total
            self._tell(min(self._done, 1))


@dataclass(frozen=True)
class Context:
    """What the readers of one import share."""

    options: ReadOptions
    faults: Faults = field(default_factory=Faults)
    allowance: Allowance = field(default_factory=Allowance)
    headers: dict[str, None] = field(default_factory=dict)  # of every table and record, in order
    report: Report = field(default_factory=Report)
    texts: KnownTexts = field(default_factory=KnownTexts)
    progress: Progress = field(default_factory=Progress)
    parser: Parser = field(default_factory=Parser)


class Record(NamedTuple):
    """A text in the corpus file's form, not yet checked."""

    place: str
    fields: object
    loose_id: bool = False  # a file's name or a row's number, which an unrelated text may share
    votes: tuple["Vote", ...] = ()  # on this text, whose id they do not know yet


class Vote(NamedTuple):
    place: str
    text: str  # its id or its title
    annotator: str
    positions: list[int]
    sentence: str = ""  # the wording, if the table gives it
    title: str = ""  # if the table gives it
    picked: bool = True  # or the row only lists the sentence
    whole: bool = False  # the row is a whole ballot
    unsettled: Unsettled | None = None

    def counted_from(self, first: int) -> Self:
        return self._replace(positions=[at - first for at in self.positions]) if first else self


@dataclass(slots=True, eq=False)
class Choice:
    """What a `Vote` says, whoever cast it on whichever text. Rows that say the same share one."""

    positions: list[int]
    sentence: str = ""
    excluded: bool = False
    simulated: bool = False
    picked: bool = True
    whole: bool = False


@dataclass(slots=True)
class Votes:
    """Votes on one text, by column, since a table may hold millions."""

    text: str
    title: str
    place_of: Callable[[int], str]  # given one of `rows`
    first: int = 0  # the position of the text's first sentence
    unsettled: Unsettled | None = None
    rows: "array[int]" = field(default_factory=lambda: array("i"))
    annotators: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)

    def add(self, row: int, annotator: str, choice: Choice) -> None:
        self.rows.append(row)
        self.annotators.append(annotator)
        self.choices.append(choice)


def gathered(votes: Iterable[Vote]) -> list[Votes]:
    found: dict[object, Votes] = {}
    places: list[str] = []
    for v in votes:
        if (key := (v.text, v.title, v.unsettled)) not in found:
            found[key] = Votes(v.text, v.title, places.__getitem__, unsettled=v.unsettled)
        choice = Choice(v.positions, v.sentence, picked=v.picked, whole=v.whole)
        found[key].add(len(places), v.annotator, choice)
        places.append(v.place)
    return list(found.values())


class Person(NamedTuple):
    """What a table's row says about an annotator."""

    place: str
    annotator: str
    attributes: dict[str, str]


class Later(NamedTuple):
    """A table that is read after the other files, since it may refer to their texts."""

    place: str
    read: Callable[[], Iterator["Entry"]]
    has_wording: bool  # then other tables may refer to it, and it goes first


class Withheld(NamedTuple):
    """A text of a release that left the wording out."""

    place: str
    fields: dict[str, Any]


class Found(NamedTuple):
    place: str
    text: Text
    file: int  # tells apart files of one name
    loose_id: bool = False
    folder: str = ""  # the path of its file's folder
    votes: tuple[Vote, ...] = ()


Entry = Record | Vote | Votes | Person | Withheld | Later
