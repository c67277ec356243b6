"""A study as a table by sentence or by vote. The first row is the header."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from typing import NamedTuple

from summarizer.formats.export import Export, Row, spooled
from summarizer.text import GROUP, Text, record_from_text

BY_SENTENCE = (
    "text_id title genre language paragraph position heading sentence votes ballots "
    "abstract other_keys"
).split()
BY_VOTE = "text_id genre annotator position order seconds excluded simulated sentence".split()
TIDY = [*BY_VOTE[:4], "picked", *BY_VOTE[4:]]
ROUND = "round"
OWN_COLUMNS = {*BY_SENTENCE, *TIDY, ROUND}
WHOLE_NUMBERS = frozenset(
    "paragraph position votes ballots reference picked order excluded simulated".split()
)
ABOUT_ANNOTATOR, MODEL, SYSTEM = "annotator_", "score_", "system_"  # before a name, in a header


def sentence_rows(texts: Iterable[Text]) -> Iterator[Row]:
    """A text's abstract and other keys stand on its first row only."""
    yield BY_SENTENCE
    for text in texts:
        once = (text.abstract, _other_keys(text))
        for row in _sentences(text):
            yield (*row, *once)
            once = ("", "")


def _sentences(text: Text) -> Iterator[Row]:
    votes = Counter(chain.from_iterable(text.ballots.values()))
    about = (text.id, text.title, text.genre, text.language)
    positions, ballots = count(), len(text.ballots)
    for number, paragraph in enumerate(text.paragraphs):
        heading = text.headings[number] if text.headings else None
        for sentence, position in zip(paragraph, positions, strict=False):
            yield (*about, number, position, heading, sentence, votes[position], ballots)


def _other_keys(text: Text) -> str:
    """Return, as JSON, what the columns cannot say."""
    in_columns = {"id", "title", "genre", "language", "abstract", "paragraphs"}
    if any(text.headings) and "" not in text.headings:
        in_columns.add("headings")
    others = {key: value for key, value in record_from_text(text).items() if key not in in_columns}
    return json.dumps(others, ensure_ascii=False)


def vote_rows(export: Export, *, with_wording: bool = True) -> Iterator[Row]:
    """A ballot that picks nothing has one row, without a position."""
    width = len(BY_VOTE) if with_wording else BY_VOTE.index("sentence")
    with _ballots(export) as (described, ballots):
        yield [*BY_VOTE[:width], *described]
        for text, sentences, annotator, picks, details, about in ballots:
            rows: list[tuple[int | None, str]] = [(at, sentences[at]) for at in picks]
            for position, sentence in rows or [(None, "")]:
                yield (text.id, text.genre, annotator, position, *details, sentence)[:width] + about


def tidy_rows(export: Export) -> Iterator[Row]:
    """A row for each annotator, text and sentence, picked or not."""
    with _ballots(export) as (described, ballots):
        yield [*TIDY, *described]
        for text, sentences, annotator, picks, details, about in ballots:
            ballot, picked = (text.id, text.genre, annotator), set(picks)
            for at, sentence in enumerate(sentences):
                yield (*ballot, at, int(at in picked), *details, sentence, *about)


def score_rows(export: Export) -> Iterator[Row]:
    """A row for each sentence, with its reference mark and each model's and system's score."""
    systems: dict[str, None] = {}
    with _surveyed(export, lambda t: systems.update(dict.fromkeys(t.system_scores))) as texts:
        models = list(dict.fromkeys(chain.from_iterable(export.scores.values())))
        header = [*BY_SENTENCE[:-2], "reference"]
        yield header + [MODEL + name for name in models] + [SYSTEM + name for name in systems]
        for text in texts:
            marks = [int(at in text.reference) for at in range(len(text))] * bool(text.reference)
            scores = [
                marks,
                *map(export.scores.get(text.id, {}).get, models),
                *map(text.system_scores.get, systems),
            ]
            for at, row in enumerate(_sentences(text)):
                yield (*row, *(column[at] if column else None for column in scores))


def column_type(header: str) -> str:
    """Name a column's type as Arrow does."""
    if header == "seconds" or header.startswith((MODEL, SYSTEM)):
        return "float64"
    return "int64" if header in WHOLE_NUMBERS else "string"


class _Ballot(NamedTuple):
    text: Text
    sentences: list[str]
    annotator: str
    picks: list[int]
    details: tuple[int | float | None, ...]
    about: tuple[str | None, ...]


@contextmanager
def _surveyed(export: Export, look: Callable[[Text], object]) -> Iterator[Iterator[Text]]:
    """Show each text to `look` before any is given, since a header depends on them all."""

    def shown() -> Iterator[Text]:
        for text in export.texts():
            look(text)
            yield text

    with spooled(shown()) as again:
        yield again()


@contextmanager
def _ballots(export: Export) -> Iterator[tuple[list[str], Iterator[_Ballot]]]:
    """Give the headers of the columns that only some studies have, and the ballots."""
    headers: dict[str, None] = {}

    def look(text: Text) -> None:
        for annotator in {
            *text.annotator_attributes,
            *text.ballot_rounds,
        } & text.all_ballots.keys():
            headers.update(dict.fromkeys(_about(text, annotator)))

    def ballots(text: Text) -> Iterator[_Ballot]:
        sentences, cast = text.sentences, text.all_ballots
        # Written in the order of their list, which a reader then gets back as it was.
        simulated = {key: at for at, key in enumerate(text.simulated_annotators, 1)}
        for annotator in sorted(cast, key=lambda key: simulated.get(key, 0)):
            details = export.details.get((text.id, annotator), (None, None))
            flags = int(annotator not in text.ballots), int(annotator in simulated)
            about = tuple(map(_about(text, annotator).get, columns))
            yield _Ballot(text, sentences, annotator, cast[annotator], (*details, *flags), about)

    with _surveyed(export, look) as texts:
        columns = sorted(headers, key=lambda name: (name.startswith(ABOUT_ANNOTATOR), name))
        yield columns, chain.from_iterable(map(ballots, texts))


def _about(text: Text, annotator: str) -> dict[str, str]:
    attributes = text.annotator_attributes.get(annotator, {}).items()
    cells = {name if name == GROUP else ABOUT_ANNOTATOR + name: value for name, value in attributes}
    return cells | (
        {ROUND: text.ballot_rounds[annotator]} if annotator in text.ballot_rounds else {}
    )
