"""Giving each text of an import an id of its own, and adding the votes and attributes for it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from summarizer.formats.entries import Choice, Context, Found, Person, Unsettled, Votes
from summarizer.formats.faults import AmbiguousError, Faults, second_ballot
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
    votes: Iterable[Votes],
    known: Known,
    stored: Iterable[Text],
    context: Context,
) -> None:
    faults = context.faults
    imported, others = _by_title(texts.values()), _by_title(t for t in stored if t.id not in texts)
    by_name = defaultdict(list)
    for some in votes:
        by_name[some.text, some.title].append(some)
    by_id: dict[str, list[Votes]] = defaultdict(list)
    for (name, title), cast in by_name.items():
        with faults.at(cast[0].place_of(cast[0].rows[0])):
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
        for some in cast:
            some.first = firsts[some.unsettled] if some.unsettled else some.first
        texts[key] = _with_votes(texts[key], cast, faults)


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


def _first_positions(texts: dict[str, Text], by_id: dict[str, list[Votes]]) -> dict[Unsettled, int]:
    """Tell by the texts' lengths and wording whether each unsettled column counts from 0 or 1."""
    misfits = defaultdict[Unsettled, tuple[list[Choice], list[Choice]]](lambda: ([], []))
    for key, cast in by_id.items():
        sentences = texts[key].sentences
        for votes in cast:
            for first, found in enumerate(misfits[votes.unsettled] if votes.unsettled else ()):
                for choice, rows in Counter(votes.choices).items():
                    try:
                        _positions(choice, first, votes.text, sentences)
                    except CorpusError:
                        found += [choice] * rows
    for (place, header, _table), (from_0, from_1) in misfits.items():
        # A pick that fits neither is a fault, which no answer would mend.
        if len(from_0) == len(from_1) and not any(choice.picked for choice in from_0):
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


def _with_votes(text: Text, cast: list[Votes], faults: Faults) -> Text:
    sentences = text.sentences
    # Each annotator's picks, and their first row
    found: dict[str, tuple[set[int], Choice, Votes, int]] = {}
    listed: set[str] = set()  # those with a row that is a whole ballot
    for votes in cast:
        checked: dict[Choice, list[int]] = {}
        for row, annotator, choice in zip(votes.rows, votes.annotators, votes.choices, strict=True):
            try:  # a block of `faults` for each row would take longer than the rest
                if choice.picked and choice not in checked:
                    checked[choice] = _positions(choice, votes.first, votes.text, sentences)
                positions = checked[choice] if choice.picked else []
                if len(positions) > 1 or choice.whole:
                    listed.add(annotator)
                if annotator not in found:
                    found[annotator] = set(positions), choice, votes, row
                    continue
                picks, first, earlier, at = found[annotator]
                if annotator in listed and picks != set(positions):
                    raise second_ballot(annotator, text.id, earlier.place_of(at))
                picks.update(positions)
                if first.excluded != choice.excluded:
                    message = _('only part of the ballot of "%(annotator)s" is excluded')
                    raise CorpusError(message % {"annotator": annotator})
            except CorpusError as error:
                faults.note(votes.place_of(row), error)
    held, ballots = text.all_ballots, dict(text.ballots)
    excluded = dict(text.excluded_ballots)
    simulated = dict.fromkeys(text.simulated_annotators)
    for annotator, (picks, first, votes, row) in found.items():
        if annotator not in held:
            (excluded if first.excluded else ballots)[annotator] = sorted(picks)
        elif held[annotator] != sorted(picks):
            message = _('"%(annotator)s" already has another ballot on "%(id)s"')
            message %= {"annotator": annotator, "id": text.id}
            faults.note(votes.place_of(row), CorpusError(message))
        if first.simulated:
            simulated[annotator] = None
    return replace(
        text, ballots=ballots, excluded_ballots=excluded, simulated_annotators=list(simulated)
    )


def _positions(choice: Choice, first: int, name: str, sentences: list[str]) -> list[int]:
    """Return positions from 0, checked against the choice's wording or else found by it."""
    wording = choice.sentence and squeezed(choice.sentence)
    positions = [position - first for position in choice.positions]
    if positions and not 0 <= min(positions) <= max(positions) < len(sentences):
        raise CorpusError(
            _(
                '"%(text)s" has no such sentence: it has %(count)s. Check whether the '
                "table counts them from 0 or from 1"
            )
            % {"text": name, "count": len(sentences)}
        )
    if not wording or len(positions) > 1:
        return positions
    candidates = positions or range(len(sentences))
    matches = [position for position in candidates if squeezed(sentences[position]) == wording]
    if len(matches) != 1:
        if matches:
            raise CorpusError(
                _('the sentence "%(sentence)s" stands more than once in "%(text)s"')
                % {"sentence": choice.sentence[:40], "text": name}
            )
        raise CorpusError(
            _('the sentence "%(sentence)s" differs from the one in "%(text)s"')
            % {"sentence": choice.sentence[:40], "text": name}
        )
    return matches
