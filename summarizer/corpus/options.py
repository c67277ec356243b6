"""What a person can say about files that do not say it themselves."""

from dataclasses import dataclass

from summarizer.corpus.faults import AmbiguousError

CHOICES = {"first_position": ("0", "1"), "same_id": ("replace", "add")}


@dataclass(frozen=True)
class ReadOptions:
    language: str | None = None  # of texts that name none; detected otherwise
    genre: str | None = None  # of texts that name none and lie in no folder
    text_column: str | None = None
    one_sentence_per_line: bool = False
    first_position: str | None = None  # the number of a text's first sentence, in a table of votes
    same_id: str | None = None  # for a file or row whose id another text has
    skip_mismatches: bool = False  # leave out a release's texts that have no matching copy

    def __post_init__(self) -> None:
        for option, choices in CHOICES.items():
            if (value := getattr(self, option)) and value not in choices:
                message = f'{option} must be {" or ".join(choices)}, not "{value}"'
                raise AmbiguousError(message, option, choices)
