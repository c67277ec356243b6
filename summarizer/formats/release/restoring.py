"""Putting the wording back into a release, from a reader's own copies of the texts."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from itertools import accumulate, islice
from typing import Any

from summarizer.formats.entries import Found, Withheld
from summarizer.formats.records import text_from_record
from summarizer.formats.release.alignment import Alignment, Copy
from summarizer.formats.release.candidates import MOST, OutlineIndex
from summarizer.formats.release.fields import as_text
from summarizer.formats.release.outlines import outline_in, spacing
from summarizer.formats.release.version1 import HashIndex, hashed_fields
from summarizer.language.fingerprints import digest, fingerprint, squeezed
from summarizer.language.identify import sentence_gap
from summarizer.messages import _
from summarizer.tables import one_line
from summarizer.text import ATTRIBUTES, EXCLUDED, SIMULATED, CorpusError, Text

MAX_PAIRS = 2500  # of leftover texts and leftover copies, which are all tried
MAX_SURPLUS = 200  # characters that the copy of even the smallest text without a hash may add


def restore(
    withheld: list[Withheld],
    copies: list[Found],
    stored: Collection[Text],
    skip: bool,
    note: Callable[[str], object],
) -> list[Found]:
    """Return the release's texts. Raises CorpusError, naming every mismatch, unless `skip`."""
    matcher = _Matcher(withheld, copies, stored)
    outcomes = [matcher.restored(record) for _place, record in withheld]
    failed = [at for at, outcome in enumerate(outcomes) if isinstance(outcome, str)]
    spare = [number for number in range(len(copies)) if number not in matcher.used]
    if spare and len(failed) * len(spare) <= MAX_PAIRS:  # too small or too oddly split to index
        # The longest first, since a short text may fit into a longer one's copy.
        for at in sorted(failed, key=lambda at: -sum(withheld[at].fields["lengths"])):
            spare = [number for number in spare if number not in matcher.used]
            outcomes[at] = matcher.restored(withheld[at].fields, spare)
    restored, mismatches, short = [], [], 0
    for (place, record), outcome in zip(withheld, outcomes, strict=True):
        if isinstance(outcome, str):
            mismatches.append(f"{place}: {outcome}")
        else:
            restored.append(Found(place, outcome, -1))
            short += record["hashes"].count(None)
    mismatches += [
        _("%(place)s: this is no text of the release") % {"place": copy.place}
        for number, copy in enumerate(copies)
        if number not in matcher.used and number not in matcher.named
    ]
    if mismatches and not (skip and restored):
        advice = _("Import the release with a copy of each text, or choose to skip mismatches.")
        raise CorpusError("\n".join([*mismatches, advice]))
    if short:
        note(
            _("Short sentences that were matched only by length, punctuation and place: %(count)s.")
            % {"count": short}
        )
    return restored


class _Matcher:
    def __init__(
        self, withheld: list[Withheld], copies: list[Found], stored: Collection[Text]
    ) -> None:
        self._copies, self._stored = copies, {text.id: text for text in stored}
        self.used: set[int] = set()  # copies that gave a text
        self.named: set[int] = set()  # copies that a message speaks of
        self._alike = Counter[tuple[int, str | None]]()  # texts, by outline and by title too
        for _place, record in withheld:
            if "version" in record:
                shape = hash(outline_in(record))
                self._alike.update([(shape, None), (shape, record["title"])])

    @cached_property
    def _index(self) -> OutlineIndex:
        return OutlineIndex(self._copies)

    @cached_property
    def _hash_index(self) -> HashIndex:
        return HashIndex(self._copies, self._stored.values())

    def restored(self, record: dict[str, Any], spare: Iterable[int] = ()) -> Text | str:
        """Return the record's text, or else why there is none."""
        try:
            if "version" in record:
                return self._by_outline(record, spare)
            numbers = self._hash_index.candidates(record)
            for number in numbers:
                if text := _rebuilt(record, self._copies[number].text):
                    self.used.update([numbers[0], number])
                    return text
            own = self._stored.get(record["id"]) or self._hash_index.stored.get(record["id_hash"])
            return self._from_study(record, numbers, None if numbers else own)
        except CorpusError as error:
            return str(error)

    def _by_outline(self, record: dict[str, Any], spare: Iterable[int]) -> Text:
        shape, index = hash(outline_in(record)), self._index
        identical, titled = index.identical(record), index.titled(record)
        unused = islice((number for number in identical if number not in self.used), 1)
        likely = [*titled, *identical[:MOST], *unused]
        if len(identical) < self._alike[shape, None]:
            likely += index.similar(record)
        fitting = {
            number: text
            for number in dict.fromkeys([*likely, *spare])
            if (text := _rebuilt(record, self._copies[number].text))
        }
        if not fitting:
            return self._from_study(record, likely, self._stored.get(record["id"]))
        by_title = [number for number in titled if number in fitting]
        numbers = by_title or list(fitting)
        wordings = {fingerprint(*fitting[number].sentences): number for number in numbers}
        # A copy that fits several texts is surely theirs only if they share a long sentence.
        alike = self._alike[shape, record["title"] if by_title else None]
        if len(wordings) > 1 or (len(numbers) < alike and not any(record["hashes"])):
            self.named.update(numbers)
            places = ", ".join(self._copies[number].place for number in wordings.values())
            raise CorpusError(
                _(
                    'the text "%(key)s" cannot be told from another by the lengths of its short '
                    "sentences (%(places)s)"
                )
                % {"key": record["id"], "places": places}
            )
        chosen = min(numbers, key=self.used.__contains__)
        self.used.add(chosen)
        return fitting[chosen]

    def _from_study(self, record: dict[str, Any], tried: list[int], own: Text | None) -> Text:
        """Where no copy fits, take the study's own text, or say what is wrong."""
        if own and (text := _rebuilt(record, own)):
            return text
        nearest = [self._copies[number] for number in tried[:1]]
        self.named.update(tried[:1])
        for place, copy, *_rest in nearest or ([Found(_("the study"), own, -1)] if own else []):
            alignment = Alignment(record, Copy(copy), thorough=True)
            if missing := ", ".join(map(str, alignment.missing)):
                raise CorpusError(
                    _('the text "%(key)s" differs from %(place)s at position %(missing)s')
                    % {"key": record["id"], "place": place, "missing": missing}
                )
        clues = filter(None, [record.get("title"), *record["citation"].values()])
        citation = one_line("; ".join(map(as_text, clues))[:200])
        lacking = _('the text "%(key)s" has no copy') % {"key": record["id"]}
        raise CorpusError(f"{lacking} ({citation})" if citation else lacking)


def _rebuilt(record: dict[str, Any], text: Text) -> Text | None:
    """Return the record's text with a copy's wording, or None if the copy does not hold it."""
    copy, size = Copy(text), sum(record["lengths"])
    surplus = len(copy.letters) - size
    # Lengths alone could be found by chance in a much longer text.
    if surplus < 0 or (surplus > max(size, MAX_SURPLUS) and not any(record["hashes"])):
        return None
    if (alignment := Alignment(record, copy)).missing:
        return None
    spans = alignment.spans
    sentences = (
        _respaced(copy.wording(*span), key, record)
        for span, key in zip(spans, record["spacing"], strict=True)
    )
    if "version" in record:
        described = {
            "id": record["id"],
            "title": record["title"] or text.title,
            "abstract": text.abstract,
            "headings": _headings(record["paragraph_sizes"], spans, text, copy),
        }
    else:
        described = hashed_fields(record, text)
    released = ("genre", "language", "ballots", EXCLUDED, SIMULATED, ATTRIBUTES)
    whole = {
        **text.extra,
        **record["citation"],
        **{key: record[key] for key in released if key in record},
        **described,
        "paragraphs": [list(islice(sentences, size)) for size in record["paragraph_sizes"]],
    }
    try:
        return text_from_record(whole)
    except CorpusError as error:
        raise CorpusError(
            _('the text "%(id)s" is damaged: %(error)s') % {"id": record["id"], "error": error}
        ) from None


def _headings(
    sizes: list[int], spans: list[tuple[int, int]], text: Text, copy: Copy
) -> list[str | None]:
    """Give each paragraph the heading under which the copy has its start."""
    if not text.headings:
        return []
    ends = [copy.bounds[position] for position in accumulate(map(len, text.paragraphs))]
    firsts = accumulate(sizes[:-1], initial=0)
    return [text.headings[bisect_right(ends, spans[position][0])] for position in firsts]


def _respaced(wording: str, key: str, record: dict[str, Any]) -> str:
    """Choose the white space that the study had, where the copy breaks the sentence otherwise."""

    def is_right(guess: str) -> bool:
        return key == (spacing(guess) if "version" in record else digest(guess, 4))

    plain = wording.replace("\0", sentence_gap(record["language"]))
    if is_right(plain):
        return plain
    guesses = [wording.replace("\0", space) for space in ("", " ", "\u3000", "\n")]
    return next(filter(is_right, [*guesses, " ".join(plain.split()), squeezed(plain)]), plain)
