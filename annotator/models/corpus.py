"""Stored texts as the summarizer library knows them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from django.db.models import QuerySet

import summarizer
from annotator.db import sql
from annotator.db.transactions import batches
from annotator.models import Ballot, Reference, SystemScores, Text
from annotator.models.attributes import load_attributes

SENTENCE_COLUMNS = ["text_id", "position", "paragraph", "content"]


def sentence_rows(row: Text, text: summarizer.Text) -> Iterator[tuple[int, int, int, str]]:
    positions = count()
    for number, paragraph in enumerate(text.paragraphs):
        for content, position in zip(paragraph, positions, strict=False):
            yield row.pk, position, number, content


def load_paragraphs(text_ids: Collection[int]) -> dict[int, list[list[str]]]:
    texts: dict[int, list[list[str]]] = defaultdict(list)
    listed = ", ".join(["%s"] * len(text_ids)) or "NULL"
    sentences = sql.run(
        "SELECT text_id, paragraph, content FROM annotator_sentence "
        f"WHERE text_id IN ({listed}) ORDER BY text_id, position",
        *text_ids,
    )
    for text_id, paragraph, content in sentences:
        paragraphs = texts[text_id]
        if paragraph == len(paragraphs):
            paragraphs.append([])
        paragraphs[-1].append(content)
    return texts


def load_texts(
    texts: QuerySet[Text], *, excluded: bool = False
) -> Iterator[tuple[Text, summarizer.Text]]:
    """Yield each stored text with its sentences and counted ballots, a few hundred at a time.

    With `excluded`, those ballots come too. Call it inside a snapshot
    for a consistent view.
    """
    states = [Ballot.State.COUNTED, *[Ballot.State.EXCLUDED] * excluded]
    for rows in batches(texts.select_related("genre").order_by("number").iterator(500), 500):
        ids = [row.pk for row in rows]
        paragraphs, cast = load_paragraphs(ids), _load_ballots(ids, states)
        for row in rows:
            text = summarizer.Text(
                id=row.key,
                title=row.title,
                genre=row.genre.name,
                language=row.language,
                abstract=row.abstract,
                headings=row.headings,
                paragraphs=paragraphs[row.pk],
                ballots=cast[row.pk].counted,
                excluded_ballots=cast[row.pk].excluded,
                simulated_annotators=sorted(cast[row.pk].simulated),
                extra=dict(row.extra),
            )
            yield row, text


def load_whole_texts(
    texts: QuerySet[Text], *, excluded: bool = False
) -> Iterator[tuple[Text, summarizer.Text]]:
    """Like `load_texts`, with what training never needs: references, systems and attributes."""
    people: dict[int, dict[str, dict[str, str]]] = {}  # by study
    for batch in batches(load_texts(texts, excluded=excluded), 500):
        ids = [row.pk for row, _text in batch]
        references = {row.text_id: row for row in Reference.objects.filter(text__in=ids)}
        systems: dict[int, dict[str, list[float]]] = defaultdict(dict)
        for stored in SystemScores.objects.filter(text__in=ids).order_by("pk"):
            systems[stored.text_id][stored.system] = stored.scores
        for row, text in batch:
            if row.study_id not in people:
                people[row.study_id] = load_attributes(row.study)
            known, reference = people[row.study_id], references.get(row.pk, Reference())
            whole = replace(
                text,
                annotator_attributes={key: known[key] for key in text.all_ballots if key in known},
                reference=reference.positions,
                reference_notes=reference.notes,
                system_scores=systems[row.pk],
            )
            yield row, whole


@dataclass
class Cast:
    """One text's ballots, by annotator."""

    counted: dict[str, list[int]] = field(default_factory=dict)
    excluded: dict[str, list[int]] = field(default_factory=dict)
    simulated: set[str] = field(default_factory=set)


def _load_ballots(text_ids: list[int], states: list[Ballot.State]) -> dict[int, Cast]:
    cast: dict[int, Cast] = defaultdict(Cast)
    ballots = Ballot.objects.filter(text__in=text_ids, state__in=states)
    votes = ballots.order_by("pk", "votes__position").values_list(
        "text_id", "state", "annotator__key", "annotator__simulated", "votes__position"
    )
    for text_id, state, annotator, is_simulated, position in votes:
        own = cast[text_id]
        kind = own.counted if state == Ballot.State.COUNTED else own.excluded
        positions = kind.setdefault(annotator, [])
        if position is not None:  # an imported ballot may pick nothing
            positions.append(position)
        if is_simulated:
            own.simulated.add(annotator)
    return cast
