"""Giving each text of an import an id of its own, and adding the votes that name it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from summarizer.corpus.entries import Context, Found, Vote
from summarizer.corpus.faults import AmbiguousError, Faults
from summarizer.corpus.fingerprints import fingerprint, squeezed
from summarizer.corpus.limits import MAX_NAME
from summarizer.corpus.options import CHOICES
from summarizer.corpus.text import DETAILS, EXCLUDED, SIMULATED, CorpusError, Text

Known = Callable[[str], Text | None]


def settle_ids(found: Iterable[Found], known: Known, context: Context) -> dict[str, Text]:
    settled: dict[str, Found] = {}
    for item in found:
        with context.faults.at(item.place):
            first, text = settled.get(item.text.id), item.text
            if item.loose_id and not (first and first.file == item.file):
                text = replace(text, id=_own_id(text, first, known, context.options.same_id))
                first = settled.get(text.id)
            if first is None:
                settled[text.id] = item._replace(text=text)
            elif first.file == item.file or first.text != text:
                place = first.place.rpartition(", ")[2] if first.file == item.file else first.place
                raise CorpusError(f'{place} already holds the text "{text.id}"')
    return {key: item.text for key, item in settled.items()}


def _own_id(text: Text, first: Found | None, known: Known, same_id: str | None) -> str:
    """Return the text's id, marked with its wording if it is to stand beside another's."""
    rival, wording = first.text if first else known(text.id), fingerprint(*text.sentences)
    marked = f"{text.id[: MAX_NAME - 9]}-{wording[:8]}"
    if rival is not None and fingerprint(*rival.sentences) == wording:
        return text.id
    if rival is None or (same_id == "replace" and not first):
        return text.id
    if same_id == "add" or known(marked) is not None:
        return marked
    if first:
        question = f'{first.place} holds another text with the id "{text.id}". Add both?'
        raise AmbiguousError(question, "same_id", ["add"])
    raise AmbiguousError(
        f'the study has another text with the id "{text.id}". Replace it, or add this one too?',
        "same_id",
        CHOICES["same_id"],
    )


def add_votes(texts: dict[str, Text], votes: Iterable[Vote], known: Known, faults: Faults) -> None:
    titled = defaultdict(list)
    for text in texts.values():
        titled[text.title].append(text)
    by_text = defaultdict(list)
    for vote in votes:
        by_text[vote.text].append(vote)
    for name, cast in by_text.items():
        with faults.at(cast[0].place):
            matches = [texts.get(name) or known(name)]
            candidates = [text for text in matches if text] or titled[name]
            if len(candidates) != 1:
                raise CorpusError(
                    f'no text has the id "{name}"; import the texts first, or with their votes'
                )
            text = texts.get(candidates[0].id, candidates[0])
            texts[text.id] = _with_votes(text, cast, faults)


def _with_votes(text: Text, votes: list[Vote], faults: Faults) -> Text:
    sentences = text.sentences
    picks: dict[str, set[int]] = defaultdict(set)
    firsts: dict[str, Vote] = {}
    for vote in votes:
        with faults.at(vote.place):
            picks[vote.annotator].update(_positions(vote, sentences))
            if firsts.setdefault(vote.annotator, vote).excluded != vote.excluded:
                raise CorpusError(f'only part of the ballot of "{vote.annotator}" is excluded')
    held, ballots = text.all_ballots, dict(text.ballots)
    excluded = dict(text.extra.get(EXCLUDED, {}))
    simulated = list(text.extra.get(SIMULATED, []))
    for annotator, vote in firsts.items():
        positions = sorted(picks[annotator])
        with faults.at(vote.place):
            if held.get(annotator, positions) != positions:
                raise CorpusError(f'"{annotator}" already has another ballot on "{text.id}"')
        if annotator not in held:
            (excluded if vote.excluded else ballots)[annotator] = positions
        if vote.simulated and annotator not in simulated:
            simulated.append(annotator)
    added = {key: value for key, value in [(EXCLUDED, excluded), (SIMULATED, simulated)] if value}
    kept = {key: value for key, value in text.extra.items() if key != DETAILS}
    return replace(text, ballots=ballots, extra=kept | added)


def _positions(vote: Vote, sentences: list[str]) -> list[int]:
    """Return a vote's positions, checked against its wording or else found by it."""
    wording = squeezed(vote.sentence)
    if not all(0 <= position < len(sentences) for position in vote.positions):
        raise CorpusError(
            f'"{vote.text}" has no such sentence: it has {len(sentences)}. '
            "Check whether the table counts them from 0 or from 1"
        )
    if not wording or len(vote.positions) > 1:
        return vote.positions
    candidates = vote.positions or range(len(sentences))
    matches = [position for position in candidates if squeezed(sentences[position]) == wording]
    if len(matches) != 1:
        fault = "stands more than once in" if matches else "differs from the one in"
        raise CorpusError(f'the sentence "{vote.sentence[:40]}" {fault} "{vote.text}"')
    return matches
