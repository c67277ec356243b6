"""One call from prose to its summary."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from summarizer.errors import InputError
from summarizer.language.identify import sentence_gap
from summarizer.messages import _
from summarizer.methods.base import Model, as_text
from summarizer.methods.registry import UNTRAINED, train
from summarizer.summary import Rate, Size
from summarizer.text import Text

FILE_NAME = re.compile(r"(?i)https?://[!-~]+|[^\s。]{1,255}\.(?:txt|md|docx?|pdf|html?|csv|jsonl?)")


@dataclass(frozen=True)
class Summary:
    """It prints as running text, and iterates over its sentences."""

    sentences: list[str]
    positions: list[int]  # of those sentences in the text, from 0
    scores: list[float] = field(repr=False)  # one for each sentence of the text
    method: str
    text: Text = field(repr=False)

    @classmethod
    def of(cls, text: Text, scores: list[float], size: Size, method: str) -> Self:
        sentences = text.sentences
        positions = size.select(scores, sentences, text.language)
        return cls([sentences[position] for position in positions], positions, scores, method, text)

    def __str__(self) -> str:
        return sentence_gap(self.text.language).join(self.sentences)

    def __iter__(self) -> Iterator[str]:
        return iter(self.sentences)

    def __len__(self) -> int:
        return len(self.sentences)


def require_prose(prose: str) -> None:
    """Refuse a path or a URL, whose summary would be itself."""
    if FILE_NAME.fullmatch(name := prose.strip()):
        message = _('"%(name)s" is only the name of a file or page. Give the text that it holds.')
        raise InputError(message % {"name": name[:100]})


def summarize(
    text: str | Text,
    *,
    rate: Rate | None = None,
    count: int | None = None,
    words: int | None = None,
    characters: int | None = None,
    model: Model | None = None,
    language: str | None = None,
) -> Summary:
    """Summarize prose or a Text: by default a fifth of its sentences, chosen by `pretrained`.

    A budget of words or characters is never exceeded; NothingFitsError says that no sentence fits.
    """
    size = Size(rate=rate, count=count, words=words, characters=characters)
    model = train([], UNTRAINED) if model is None else model
    if not isinstance(model, Model):
        raise InputError(f"model must come from train() or load_model(), and {model!r} does not.")
    if isinstance(text, str):
        require_prose(text)
    text = as_text(text, language)
    if not len(text):
        raise InputError("There is nothing to summarize: the text has no sentences.")
    return Summary.of(text, model.score(text).tolist(), size, model.method)
