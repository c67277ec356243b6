"""Stored texts as the summarizer library knows them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

import summarizer
from annotator.models import Ballot, Sentence, Text
from annotator.transactions import batches

# The corpus key that names a text's simulated annotators, so that they stay marked in a file.
SIMULATED = "simulated_annotators"


def load_paragraphs(text_ids: Iterable[int]) -> dict[int, list[list[str]]]:
    texts: dict[int, list[list[str]]] = defaultdict(list)
    sentences = Sentence.objects.filter(text__in=text_ids).order_by("text_id", "position")
    for text_id, paragraph, content in sentences.values_list("text_id", "paragraph", "content"):
        paragraphs = texts[text_id]
        if paragraph == len(paragraphs):
            paragraphs.append([])
        paragraphs[-1].append(content)
    return texts


def load_texts(texts: QuerySet[Text]) -> Iterator[tuple[Text, summarizer.Text]]:
    """Yield each stored text with its sentences and counted ballots, a few hundred at a time.

    Call it inside a snapshot for a consistent view.
    """
    for rows in batches(texts.select_related("genre").order_by("number").iterator(500), 500):
        ids = [row.pk for row in rows]
        paragraphs = load_paragraphs(ids)
        ballots, simulated = _load_ballots(ids)
        for row in rows:
            marked = {SIMULATED: sorted(simulated[row.pk])} if simulated[row.pk] else {}
            text = summarizer.Text(
                id=row.key,
                title=row.title,
                genre=row.genre.name,
                language=row.language,
                abstract=row.abstract,
                headings=row.headings,
                paragraphs=paragraphs[row.pk],
                ballots=ballots[row.pk],
                extra={**row.extra, **marked},
            )
            yield row, text


def _load_ballots(
    text_ids: list[int],
) -> tuple[dict[int, dict[str, list[int]]], dict[int, set[str]]]:
    """Return each text's ballots, and those of its annotators who are simulated."""
    ballots: dict[int, dict[str, list[int]]] = defaultdict(dict)
    simulated: dict[int, set[str]] = defaultdict(set)
    counted = Ballot.objects.filter(text__in=text_ids, state=Ballot.State.COUNTED)
    votes = counted.order_by("pk", "votes__position").values_list(
        "text_id", "annotator__key", "annotator__simulated", "votes__position"
    )
    for text_id, annotator, is_simulated, position in votes:
        positions = ballots[text_id].setdefault(annotator, [])
        if position is not None:  # an imported ballot may pick nothing
            positions.append(position)
        if is_simulated:
            simulated[text_id].add(annotator)
    return ballots, simulated
