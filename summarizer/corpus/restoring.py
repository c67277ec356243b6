"""Putting the wording back into a release, from a reader's own copies of the texts."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, islice
from typing import Any

from summarizer.corpus.entries import Found, Withheld
from summarizer.corpus.fingerprints import digest, fingerprint, squeezed
from summarizer.corpus.merging import Known
from summarizer.corpus.records import text_from_record
from summarizer.corpus.text import EXCLUDED, SIMULATED, CorpusError, Text
from summarizer.language.identify import sentence_gap
from summarizer.messages import _

# A copy may hold bylines and headings that the study left out. Looking past them costs a hash
# for each character, so the distance and the number of vain searches are bounded.
LOOK_AHEAD = 5000
VAIN_SEARCHES = 10


def restore(
    withheld: list[Withheld], copies: list[Found], known: Known, stored: Iterable[Text], skip: bool
) -> list[Found]:
    """Return the release's texts. Raises CorpusError, naming every mismatch, unless `skip`."""
    holders = defaultdict(list)
    for number, copy in enumerate(copies):
        text = copy.text
        for wording in {text.id, text.title, "".join(text.sentences), *text.sentences} - {""}:
            holders[fingerprint(wording)].append(number)
    hashed = {fingerprint(text.id): text for text in stored}  # the release may hide an id
    restored, mismatches, used = [], [], set()
    for place, fields in withheld:
        try:
            numbers = _candidates(fields, holders)
            offered = [copies[number] for number in numbers]
            if not offered and (own := known(fields["id"]) or hashed.get(fields["id_hash"])):
                offered = [Found(_("the study"), own, -1)]
            used.update(numbers[:1])
            chosen, text = _restore_from_any(fields, offered)
            used.update(numbers[chosen : chosen + 1])
            restored.append(Found(place, text, -1))
        except CorpusError as error:
            mismatches.append(f"{place}: {error}")
    strays = (copy for number, copy in enumerate(copies) if number not in used)
    mismatches += [
        _("%(place)s: this is no text of the release") % {"place": copy.place} for copy in strays
    ]
    if mismatches and not (skip and restored):
        advice = _("Import the release with a copy of each text, or choose to skip mismatches.")
        raise CorpusError("\n".join([*mismatches, advice]))
    return restored


def _candidates(fields: dict[str, Any], holders: dict[str, list[int]]) -> list[int]:
    """Rank the copies that share the text's whole wording, or else its name or sentences."""
    whole = holders.get(fields["text_hash"], [])
    names = [fingerprint(fields["id"]), fields["id_hash"], fields["title_hash"]]
    shared = Counter(
        number for key in [*names, *fields["hashes"]] for number in holders.get(key, [])[:20]
    )
    named = {number for key in names[:2] for number in holders.get(key, [])}
    if whole:
        return sorted(named.intersection(whole)) or sorted(whole[:20], key=lambda n: -shared[n])
    return [number for number, _ in shared.most_common(3)]


def _restore_from_any(fields: dict[str, Any], copies: list[Found]) -> tuple[int, Text]:
    key, complaints = fields["id"], []
    for number, copy in enumerate(copies):
        sentences = list(_find_sentences(fields, copy.text))
        if all(sentences):
            return number, _rebuild(fields, sentences, copy.text)
        missing = ", ".join(str(at) for at, sentence in enumerate(sentences) if not sentence)
        complaints.append(
            _('the text "%(key)s" differs from %(place)s at position %(missing)s')
            % {"key": key, "place": copy.place, "missing": missing}
        )
    if complaints:
        raise CorpusError(complaints[0])
    citation = "; ".join(map(str, fields["citation"].values()))[:200]
    lacking = _('the text "%(key)s" has no copy') % {"key": key}
    raise CorpusError(f"{lacking} ({citation})" if citation else lacking)


def _find_sentences(fields: dict[str, Any], copy: Text) -> Iterator[str]:
    """Yield each sentence as the copy has it, or "" if the copy lacks it."""
    own = copy.sentences
    prose = "\0".join(own)  # no text holds a NUL, so it can mark the copy's own boundaries
    offsets = [at for at, mark in enumerate(prose) if mark != "\0" and not mark.isspace()]
    letters = squeezed("".join(own))
    starts = defaultdict(list)
    offsets_of_own = accumulate((len(squeezed(sentence)) for sentence in own), initial=0)
    for sentence, start in zip(own, offsets_of_own, strict=False):
        starts[fingerprint(sentence)].append(start)
    cursor = vain = 0
    for length, key, spacing in zip(
        fields["lengths"], fields["hashes"], fields["spacing"], strict=True
    ):
        near = range(
            cursor, min(cursor + (LOOK_AHEAD if vain < VAIN_SEARCHES else 1), len(letters))
        )
        later = islice(starts[key], bisect_left(starts[key], cursor), None)
        tries = (at for at in chain(near, later) if digest(letters[at : at + length]) == key)
        if (found := next(tries, None)) is None or found + length > len(letters):
            vain += 1
            yield ""
        else:
            cursor = found + length
            wording = prose[offsets[found] : offsets[cursor - 1] + 1]
            yield _respaced(wording, spacing, sentence_gap(fields["language"]))


def _respaced(wording: str, spacing: str, gap: str) -> str:
    """Choose the white space that the study had, where the copy breaks the sentence otherwise."""
    guesses = [wording.replace("\0", space) for space in (gap, "", " ", "\u3000", "\n")]
    guesses += [" ".join(guesses[0].split()), squeezed(guesses[0])]
    return next((guess for guess in guesses if digest(guess, 4) == spacing), guesses[0])


def _rebuild(fields: dict[str, Any], sentences: list[str], copy: Text) -> Text:
    lines = map(sentence_gap(copy.language).join, copy.paragraphs)
    headings = filter(None, copy.headings)
    names = [copy.id, copy.title, f"{fields['genre']}/{copy.title}"]
    pieces = [*copy.sentences, *lines, *headings, copy.abstract, *names]
    wording = {fingerprint(piece): piece for piece in pieces}
    remaining = iter(sentences)
    record = {
        **{key: value for key, value in copy.extra.items() if key not in (EXCLUDED, SIMULATED)},
        **fields["citation"],
        **{
            k: fields[k]
            for k in ("genre", "language", "ballots", EXCLUDED, SIMULATED)
            if k in fields
        },
        "id": wording.get(fields["id_hash"], fields["id"]),
        "title": fields["title_hash"] and wording.get(fields["title_hash"], copy.title),
        "abstract": fields["abstract_hash"] and copy.abstract,
        "headings": [key and wording.get(key) for key in fields["heading_hashes"]],
        "paragraphs": [list(islice(remaining, size)) for size in fields["paragraph_sizes"]],
    }
    try:
        return text_from_record(record)
    except CorpusError as error:
        raise CorpusError(
            _('the text "%(id)s" is damaged: %(error)s') % {"id": fields["id"], "error": error}
        ) from None
