"""Giving each text of an import an id of its own, and adding the votes and attributes for it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from summarizer.formats.entries import Context, Found, Person, Vote
from summarizer.formats.faults import AmbiguousError, Faults
from summarizer.formats.limits import MAX_NAME
from summarizer.formats.options import CHOICES
from summarizer.formats.records import content_id
from summarizer.language.fingerprints import fingerprint, squeezed
from summarizer.messages import _
from summarizer.text import DEFAULT_GENRE, CorpusError, Text

Known = Callable[[str], Text | None]
CONTENT_ID = re.compile("[0-9a-f]{12}")


def settle_ids(
    found: Iterable[Found],
    stored: Mapping[str, Text],
    imported: Mapping[str, str],
    context: Context,
) -> dict[str, Found]:
    """`imported` has the fingerprint that each edited text of `stored` had when it came in."""
    found, adding = list(found), context.options.same_id == "add"
    taken = {item.text.id for item in found}
    namesakes = defaultdict(list)
    for text in stored.values():
        if text.id not in taken:
            namesakes[text.id.rpartition("/")[2]].append(text)

    # An id that was made from a text's sentences differs when they are split in another way.
    unnamed = {
        imported.get(key) or fingerprint(*text.sentences): key
        for key, text in stored.items()
        if key not in taken and CONTENT_ID.fullmatch(key) and not adding
    }

    def is_copy(text: Text, other: Text) -> bool:
        wording = fingerprint(*text.sentences)
        return wording in (fingerprint(*other.sentences), imported.get(other.id))

    settled: dict[str, Found] = {}
    for item in found:
        with context.faults.at(item.place):
            text = item.text
            if unnamed and text.id not in stored and text.id == content_id(text.paragraphs):
                text = replace(text, id=unnamed.pop(fingerprint(*text.sentences), text.id))
            if item.loose_id and text.id not in stored and text.id.rpartition("/")[2] == text.title:
                text = _as_stored(text, namesakes[text.title], is_copy, adding=adding)
            first = settled.get(text.id)
            rival = first.text if first else stored.get(text.id)
            in_same_file = first and first.file == item.file
            # Files of one name in a/2026/ and b/2026/ are two texts.
            apart = bool(first and "/" in text.genre and item.folder != first.folder)
            if item.loose_id and rival and not in_same_file and (apart or not is_copy(text, rival)):
                text = replace(text, id=_own_id(text, first, stored, adding=adding or apart))
                first = settled.get(text.id)
            if text.id in stored and text.genre.endswith(f"/{stored[text.id].genre}"):
                # An earlier import of its folder alone gave it the shorter genre.
                text = replace(text, genre=stored[text.id].genre)
            if first is None:
                settled[text.id] = item._replace(text=text)
            elif first.file != item.file and first.text == text:
                settled[text.id] = first._replace(votes=first.votes + item.votes)
            else:
                place = first.place.rpartition(", ")[2] if first.file == item.file else first.place
                raise CorpusError(
                    _('%(place)s already holds the text "%(id)s"') % {"place": place, "id": text.id}
                )
    return settled


def _as_stored(
    text: Text, namesakes: list[Text], is_copy: Callable[[Text, Text], bool], *, adding: bool
) -> Text:
    """Give a file the id that it got when it was imported with its folder, or without it."""
    rivals = [rival for rival in namesakes if ("/" in rival.id) != ("/" in text.id)]
    same = [rival for rival in rivals if is_copy(text, rival)]
    if not same and (len(rivals) != 1 or adding):
        return text
    rival = (same or rivals)[0]
    namesakes.remove(rival)
    genre = rival.genre if text.genre == DEFAULT_GENRE else text.genre
    return replace(text, id=rival.id, genre=genre)


def _own_id(text: Text, first: Found | None, stored: Mapping[str, Text], *, adding: bool) -> str:
    """Another text has this one's id. Mark it with its wording, if both are to stand."""
    marked = f"{text.id[: MAX_NAME - 9]}-{fingerprint(*text.sentences)[:8]}"
    if adding or marked in stored:
        return marked
    if first:
        question = _('%(place)s holds another text with the id "%(id)s". Add both?') % {
            "place": first.place,
            "id": text.id,
        }
        raise AmbiguousError(question, "same_id", ["add"])
    return text.id


def add_votes(
    texts: dict[str, Text],
    votes: Iterable[Vote],
    known: Known,
    stored: Iterable[Text],
    context: Context,
) -> None:
    faults = context.faults
    imported, others = _by_title(texts.values()), _by_title(t for t in stored if t.id not in texts)
    by_name = defaultdict(list)
    for vote in votes:
        by_name[vote.text, vote.title].append(vote)
    by_id: dict[str, list[Vote]] = defaultdict(list)
    for (name, title), cast in by_name.items():
        with faults.at(cast[0].place):
            titled = imported[squeezed(name)] or others[squeezed(name)]
            text = _text_named(name, title, texts.get(name) or known(name), titled)
            texts.setdefault(text.id, text)
            by_id[text.id] += cast
    faults.check()  # a text that is missing might have settled how its table counts
    firsts = _first_positions(texts, by_id)
    for (_place, _header, table), first in firsts.items():
        if layout := context.report.layouts.get(table):
            layout.first_position = first
    for key, cast in by_id.items():
        settled = [v.counted_from(firsts[v.unsettled]) if v.unsettled else v for v in cast]
        texts[key] = _with_votes(texts[key], settled, faults)


def add_attributes(
    texts: dict[str, Text], people: list[Person], stored: Mapping[str, Text], context: Context
) -> None:
    """Give each text what is known of its voters, and add the stored texts of those described."""
    inline = [
        Person(f'"{text.id}"', annotator, attributes)
        for text in texts.values()
        for annotator, attributes in text.annotator_attributes.items()
    ]
    known: dict[str, dict[str, str]] = defaultdict(dict)
    for place, annotator, attributes in [*inline, *people]:
        with context.faults.at(place):
            for name, value in attributes.items():
                if (first := known[annotator].setdefault(name, value)) != value:
                    raise CorpusError(
                        _('"%(annotator)s" has both "%(first)s" and "%(value)s" as "%(name)s"')
                        % {"annotator": annotator, "first": first, "value": value, "name": name}
                    )
    if not known:
        return
    unplaced = known.keys() - {key for text in texts.values() for key in text.all_ballots}
    for text in stored.values():
        if text.id not in texts and not unplaced.isdisjoint(text.all_ballots):
            texts[text.id] = text
            unplaced -= text.all_ballots.keys()
    for key, text in texts.items():
        own = {name: known[name] for name in text.all_ballots if name in known}
        texts[key] = replace(text, annotator_attributes=own)
    for place, annotator, _attributes in [*inline, *people]:
        if annotator in unplaced:
            unplaced.remove(annotator)
            context.report.leave_out(place, _('"%(name)s" has no ballot') % {"name": annotator})


def _first_positions(
    texts: dict[str, Text], by_id: dict[str, list[Vote]]
) -> dict[tuple[str, str, str], int]:
    """Tell by the texts' lengths and wording whether each unsettled column counts from 0 or 1."""
    misfits: dict[tuple[str, str, str], tuple[list[Vote], list[Vote]]] = defaultdict(
        lambda: ([], [])
    )
    for key, cast in by_id.items():
        sentences = texts[key].sentences
        for vote in cast:
            for first, found in enumerate(misfits[vote.unsettled] if vote.unsettled else ()):
                try:
                    _positions(vote.counted_from(first), sentences)
                except CorpusError:
                    found.append(vote)
    for (place, header, _table), (from_0, from_1) in misfits.items():
        # A pick that fits neither is a fault, which no answer would mend.
        if len(from_0) == len(from_1) and not any(vote.picked for vote in from_0):
            question = _('does "%(header)s" count the sentences from 0 or from 1?')
            message = f"{place}: " + question % {"header": header}
            raise AmbiguousError(message, "first_position", CHOICES["first_position"])
    return {column: int(len(from_1) < len(from_0)) for column, (from_0, from_1) in misfits.items()}


def _by_title(texts: Iterable[Text]) -> dict[str, list[Text]]:
    titled = defaultdict(list)
    for text in texts:
        titled[squeezed(text.title)].append(text)
    return titled


def _text_named(name: str, title: str, by_id: Text | None, titled: list[Text]) -> Text:
    if by_id and not (name == title and titled):
        if by_id.title and squeezed(title) not in ("", squeezed(name), squeezed(by_id.title)):
            stored = by_id.title[:40]
            raise CorpusError(
                _('the text with the id "%(name)s" has the title "%(stored)s", not "%(title)s"')
                % {"name": name, "stored": stored, "title": title[:40]}
            )
        return by_id
    if len(titled) > 1:
        raise CorpusError(
            _('several texts have the title "%(name)s"; name each by its "text_id"')
            % {"name": name}
        )
    if not titled:
        raise CorpusError(
            _(
                'no text has the id "%(name)s", or that title; import the texts first, '
                "or with their votes"
            )
            % {"name": name}
        )
    return titled[0]


def _with_votes(text: Text, votes: list[Vote], faults: Faults) -> Text:
    sentences = text.sentences
    picks: dict[str, set[int]] = defaultdict(set)
    firsts: dict[str, Vote] = {}
    listed: set[str] = set()  # those with a row that is a whole ballot
    for vote in votes:
        with faults.at(vote.place):
            positions = _positions(vote, sentences) if vote.picked else []
            if len(positions) > 1 or vote.whole:
                listed.add(vote.annotator)
            earlier = firsts.get(vote.annotator)
            if earlier and vote.annotator in listed and picks[vote.annotator] != set(positions):
                raise CorpusError(
                    _(
                        '"%(annotator)s" already has a ballot on "%(id)s" in %(place)s; keep one '
                        "of the rows"
                    )
                    % {"annotator": vote.annotator, "id": text.id, "place": earlier.place}
                )
            picks[vote.annotator].update(positions)
            if firsts.setdefault(vote.annotator, vote).excluded != vote.excluded:
                raise CorpusError(
                    _('only part of the ballot of "%(annotator)s" is excluded')
                    % {"annotator": vote.annotator}
                )
    held, ballots = text.all_ballots, dict(text.ballots)
    excluded = dict(text.excluded_ballots)
    simulated = list(text.simulated_annotators)
    for annotator, vote in firsts.items():
        positions = sorted(picks[annotator])
        with faults.at(vote.place):
            if held.get(annotator, positions) != positions:
                raise CorpusError(
                    _('"%(annotator)s" already has another ballot on "%(id)s"')
                    % {"annotator": annotator, "id": text.id}
                )
        if annotator not in held:
            (excluded if vote.excluded else ballots)[annotator] = positions
        if vote.simulated and annotator not in simulated:
            simulated.append(annotator)
    return replace(text, ballots=ballots, excluded_ballots=excluded, simulated_annotators=simulated)


def _positions(vote: Vote, sentences: list[str]) -> list[int]:
    """Return a vote's positions, checked against its wording or else found by it."""
    wording = vote.sentence and squeezed(vote.sentence)
    if vote.positions and not 0 <= min(vote.positions) <= max(vote.positions) < len(sentences):
        raise CorpusError(
            _(
                '"%(text)s" has no such sentence: it has %(count)s. Check whether the '
                "table counts them from 0 or from 1"
            )
            % {"text": vote.text, "count": len(sentences)}
        )
    if not wording or len(vote.positions) > 1:
        return vote.positions
    candidates = vote.positions or range(len(sentences))
    matches = [position for position in candidates if squeezed(sentences[position]) == wording]
    if len(matches) != 1:
        if matches:
            raise CorpusError(
                _('the sentence "%(sentence)s" stands more than once in "%(text)s"')
                % {"sentence": vote.sentence[:40], "text": vote.text}
            )
        raise CorpusError(
            _('the sentence "%(sentence)s" differs from the one in "%(text)s"')
            % {"sentence": vote.sentence[:40], "text": vote.text}
        )
    return matches
