"""A study's rounds in its corpus file: each text lists its own, and says where each ballot fell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import summarizer
from annotator.db.transactions import batches, writing
from annotator.models import Ballot, Group, Round, Study, Text

TIMES = ("opens_at", "closes_at", "revealed_at")


def with_rounds(
    study: Study, loaded: Iterable[tuple[Text, summarizer.Text]]
) -> Iterator[summarizer.Text]:
    """A ballot of the first round, or an imported one, names no round."""
    records = {round.pk: _record(round, name) for name, round in _by_name(study).items()}
    if not records:
        yield from (text for _row, text in loaded)
        return
    for batch in batches(loaded, 500):
        rows, listed = [row for row, _text in batch], defaultdict(list)
        links = Round.texts.through.objects.filter(text__in=rows).order_by("round")
        for text_id, round_id in links.values_list("text", "round"):
            listed[text_id].append(records[round_id])
        ballots = Ballot.objects.filter(text__in=rows, round__in=records)
        found = ballots.values_list("text", "annotator__key", "round")
        cast = {(text_id, key): records[round_id]["name"] for text_id, key, round_id in found}
        for row, text in batch:
            own = {key: cast[row.pk, key] for key in text.all_ballots if (row.pk, key) in cast}
            yield replace(text, rounds=listed[row.pk], ballot_rounds=own)


def store_rounds(study: Study, texts: Sequence[summarizer.Text]) -> None:
    """Put an import's new texts into their rounds. Call it inside the transaction that publishes.

    A round that the study lacks comes closed or planned, and is revealed to nobody.
    """
    members: dict[str, list[str]] = defaultdict(list)
    rounds = _by_name(study) if any(text.rounds for text in texts) else {}
    for text in texts:
        for record in text.rounds:
            if record["name"] not in rounds:
                rounds[record["name"]] = _create(study, record)
            members[record["name"]].append(text.id)
    for name, keys in members.items():
        for batch in batches(keys, 500):
            # A text that is added to a revealed round would be shown, and could get no votes.
            if not rounds[name].revealed_at:
                rounds[name].texts.add(*study.all_texts.filter(key__in=batch))


def store_ballot_rounds(study: Study, texts: Sequence[summarizer.Text]) -> None:
    listed = [text for text in texts if text.ballot_rounds]
    rounds = _by_name(study) if listed else {}
    for text in listed:
        cast = Ballot.objects.filter(text__in=study.all_texts.filter(key=text.id))
        with writing(study.pk):
            for name in set(text.ballot_rounds.values()) & rounds.keys():
                voters = [key for key, own in text.ballot_rounds.items() if own == name]
                cast.filter(annotator__key__in=voters).update(round=rounds[name])


def _by_name(study: Study) -> dict[str, Round]:
    """Map each round to a unique name. Rounds that share one, as for three classes, get numbers."""
    named: dict[str, Round] = {}
    for round in study.rounds.exclude(kind=Round.Kind.FIRST).prefetch_related("groups"):
        name, number = round.name.strip() or round.kind, 1
        while name in named:
            number += 1
            name = f"{round.name[:90]} ({number})"
        named[name] = round
    return named


def _record(round: Round, name: str) -> dict[str, Any]:
    groups = None if round.for_everyone else [group.name for group in round.groups.all()]
    times = {key: time.isoformat() for key in TIMES if (time := getattr(round, key))}
    return {"name": name, "kind": round.kind, "groups": groups, "count": round.count, **times}


def _create(study: Study, record: dict[str, Any]) -> Round:
    times = {key: datetime.fromisoformat(record[key]) for key in TIMES[:2] if record.get(key)}
    round = study.rounds.create(
        name=record["name"],
        kind=record["kind"],
        count=record.get("count"),
        for_everyone=record.get("groups") is None,
        closed="opens_at" in times,
        **{key: time.replace(tzinfo=time.tzinfo or UTC) for key, time in times.items()},
    )
    names = record.get("groups") or ()
    round.groups.set(Group.objects.get_or_create(study=study, name=name)[0] for name in names)
    return round
