"""What a person can say about files that do not say it themselves."""

from collections.abc import Sequence
from dataclasses import dataclass

from summarizer.formats.faults import AmbiguousError
from summarizer.messages import _, gettext_noop
from summarizer.text import CorpusError

CHOICES = {"first_position": ("0", "1"), "same_id": ("replace", "add")}
# What a table's column can mean.
MEANINGS = {
    "id": gettext_noop("The text's id"),
    "title": gettext_noop("Title"),
    "genre": gettext_noop("Genre"),
    "language": gettext_noop("Language"),
    "abstract": gettext_noop("Abstract"),
    "text": gettext_noop("A whole text"),
    "sentence": gettext_noop("One sentence"),
    "paragraph": gettext_noop("Paragraph number"),
    "heading": gettext_noop("Section heading"),
    "position": gettext_noop("Sentence numbers"),
    "annotator": gettext_noop("Who voted"),
    "group": gettext_noop("The annotator's group"),
    "attribute": gettext_noop("About the annotator"),
    "picked": gettext_noop("Whether it was picked"),
    "marks": gettext_noop("One student's marks"),
    "sentence_marks": gettext_noop("Marks for one sentence"),
    "choices": gettext_noop("The picked sentences, written out"),
    "excluded": gettext_noop("Whether the ballot is excluded"),
    "simulated": gettext_noop("Whether the ballot is simulated"),
    "other_keys": gettext_noop("Other keys, as JSON"),
    "keep": gettext_noop("Keep with the text"),
    "ignore": gettext_noop("Leave out"),
}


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
    column: Sequence[str] = ()  # each as HEADER=MEANING; a later one outranks an earlier

    def __post_init__(self) -> None:
        given = [self.column] if isinstance(self.column, str) else self.column or ()
        object.__setattr__(self, "column", tuple(given))
        for choice in self.column:
            header, _equals, meaning = choice.rpartition("=")
            if not header or meaning not in MEANINGS:
                raise CorpusError(
                    _('"%(choice)s" must be HEADER=MEANING, with one of these: %(meanings)s')
                    % {"choice": choice, "meanings": ", ".join(MEANINGS)}
                )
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
