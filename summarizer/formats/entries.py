"""What readers find in files, before it becomes texts."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from summarizer.formats.archives import Allowance
from summarizer.formats.faults import Faults
from summarizer.formats.options import ReadOptions
from summarizer.text import Text


@dataclass(frozen=True)
class Context:
    """What the readers of one import share."""

    options: ReadOptions
    faults: Faults = field(default_factory=Faults)
    allowance: Allowance = field(default_factory=Allowance)
    headers: dict[str, None] = field(default_factory=dict)  # of every table and record, in order


class Record(NamedTuple):
    """A text in the corpus file's form, not yet checked."""

    place: str
    fields: object
    loose_id: bool = False  # a file's name or a row's number, which an unrelated text may share


class Vote(NamedTuple):
    place: str
    text: str  # its id or its title
    annotator: str
    positions: list[int]
    sentence: str  # the wording, if the table gives it
    excluded: bool
    simulated: bool
    title: str = ""  # if the table gives it
    picked: bool = True  # or the row only lists the sentence
    unsettled: tuple[str, str] | None = None  # its column's place and header, if it may be 1-based


class Withheld(NamedTuple):
    """A text of a release that left the wording out."""

    place: str
    fields: dict[str, Any]


class Found(NamedTuple):
    place: str
    text: Text
    file: int  # tells apart files of one name
    loose_id: bool = False


Entry = Record | Vote | Withheld
