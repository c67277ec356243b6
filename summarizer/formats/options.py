"""What a person can say about files that do not say it themselves."""

from dataclasses import dataclass

from summarizer.formats.faults import AmbiguousError
from summarizer.messages import _
from summarizer.text import CorpusError

CHOICES = {"first_position": ("0", "1"), "same_id": ("replace", "add")}


@dataclass(frozen=True)
class ReadOptions:
    language: str | None = None  # of texts that name none; detected otherwise
    genre: str | None = None  # of texts that name none and lie in no folder
    text_column: str | None = None
    one_sentence_per_line: bool = False
    first_position: str | int | None = None  # of a text's first sentence, in a table of votes
    same_id: str | None = None  # for a file or row whose id another text has
    skip_mismatches: bool = False  # leave out a release's texts that have no matching copy
    encoding: str | None = None  # of plain files; detected otherwise

    def __post_init__(self) -> None:
        if isinstance(self.first_position, int):
            object.__setattr__(self, "first_position", str(self.first_position))
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise CorpusError(
                _(
                    'the encoding "%(encoding)s" is not known; give one such as utf-8, '
                    "cp932, euc-jp or cp1252"
                )
                % {"encoding": self.encoding}
            ) from None
        for option, choices in CHOICES.items():
            if (value := getattr(self, option)) and value not in choices:
                first, second = choices
                message = _('%(option)s must be %(first)s or %(second)s, not "%(value)s"') % {
                    "option": option,
                    "first": first,
                    "second": second,
                    "value": value,
                }
                raise AmbiguousError(message, option, choices)
