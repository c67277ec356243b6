"""A study as a table by sentence or by vote. The first row is the header."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, count

from summarizer.formats.export import Export, Row
from summarizer.text import Text, record_from_text

BY_SENTENCE = (
    "text_id title genre language paragraph position heading sentence votes ballots "
    "abstract other_keys"
).split()
BY_VOTE = "text_id genre annotator position order seconds excluded simulated sentence".split()


def sentence_rows(texts: Iterable[Text]) -> Iterator[Row]:
    """A text's abstract and other keys stand on its first row only."""
    yield BY_SENTENCE
    for text in texts:
        votes = Counter(chain.from_iterable(text.ballots.values()))
        about = (text.id, text.title, text.genre, text.language)
        once = (text.abstract, _other_keys(text))
        positions, ballots = count(), len(text.ballots)
        for number, paragraph in enumerate(text.paragraphs):
            heading = text.headings[number] if text.headings else None
            for sentence, position in zip(paragraph, positions, strict=False):
                yield (*about, number, position, heading, sentence, votes[position], ballots, *once)
                once = ("", "")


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
    yield BY_VOTE[:width]
    for text in export.texts():
        sentences, ballots = text.sentences, text.all_ballots
        # Written in the order of their list, which a reader then gets back as it was.
        simulated = {key: at for at, key in enumerate(text.simulated_annotators, 1)}
        for annotator in sorted(ballots, key=lambda key: simulated.get(key, 0)):
            details = export.details.get((text.id, annotator), (None, None))
            flags = int(annotator not in text.ballots), int(annotator in simulated)
            about = (*details, *flags)
            picks: list[tuple[int | None, str]] = [(at, sentences[at]) for at in ballots[annotator]]
            for position, sentence in picks or [(None, "")]:
                yield (text.id, text.genre, annotator, position, *about, sentence)[:width]
