"""Between a text and its record: the JSON object that stands for it in a corpus file."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from summarizer.formats.limits import (
    MAX_CHARACTERS,
    MAX_LINES,
    MAX_NAME,
    MAX_SENTENCES,
    Unit,
    check_count,
    check_lines,
)
from summarizer.formats.optional_keys import take_optional
from summarizer.formats.options import ReadOptions
from summarizer.language.fingerprints import digest
from summarizer.language.identify import NAMES, identify_language
from summarizer.language.sentences import split_lazily
from summarizer.messages import _
from summarizer.text import (
    DEFAULT_GENRE,
    EXCLUDED,
    SIMULATED,
    CorpusError,
    Text,
)

DEFAULTS = ReadOptions()
KEYS = frozenset(
    {"id", "title", "genre", "language", "abstract", "headings", "paragraphs", "text", "ballots"}
)
NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]*)?([eE]\+?0?[0-9])?")
LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8}){0,3}")


def text_from_record(
    record: object, options: ReadOptions = DEFAULTS, note: Callable[[str], object] = lambda _: None
) -> Text:
    """Check a record and return its text. Raises CorpusError, naming the faulty key."""
    if not isinstance(record, dict):
        raise CorpusError(_('a text must be a JSON object, such as {"text": "…"}'))
    known, extra = _sort_keys(record)
    paragraphs, language = _content(known, options)
    check_characters(record)
    if "paragraphs" in known and "text" in known:
        extra["text"] = known["text"]
    length = sum(map(len, paragraphs))
    ballots = _ballots(known.get("ballots", {}), length, "ballots")
    extra.pop("ballot_details", None)
    excluded = _ballots(extra.pop(EXCLUDED, {}), length, EXCLUDED)
    if both := sorted(ballots.keys() & excluded.keys()):
        raise CorpusError(
            _('the ballot of "%(annotator)s" is both counted and excluded') % {"annotator": both[0]}
        )
    simulated = extra.pop(SIMULATED, [])
    if not isinstance(simulated, list) or not all(
        isinstance(key, str) and (key in ballots or key in excluded) for key in simulated
    ):
        raise CorpusError(_('"%(key)s" must be a list of annotators\' ids') % {"key": SIMULATED})
    genres = (_name(genre, "genre") for genre in (known.get("genre", ""), options.genre or ""))
    return Text(
        id=_name(known.get("id", ""), "id") or content_id(paragraphs),
        title=_string(known, "title"),
        genre=next(filter(None, map(str.strip, genres)), DEFAULT_GENRE),
        language=language,
        abstract=_string(known, "abstract"),
        headings=_headings(known.get("headings", []), len(paragraphs)),
        paragraphs=paragraphs,
        ballots=ballots,
        excluded_ballots=excluded,
        simulated_annotators=simulated,
        **take_optional(extra, length, ballots | excluded, note),
        extra=extra,
    )


def language_of(prose: str, given: str | None) -> str:
    """Check a text's size, and return its language: the given one, or else the detected one."""
    if not prose or prose.isspace():
        raise CorpusError(_("the text is empty"))
    check_count(len(prose), MAX_CHARACTERS, Unit.CHARACTERS)
    check_lines(prose, MAX_LINES)
    check_characters(prose)
    given = given and unicodedata.normalize("NFKC", given)
    language = NAMES.get(given.lower(), given) if given else identify_language(prose)
    if not LANGUAGE_TAG.fullmatch(language):
        raise CorpusError(
            _('"language" must be a code such as "en" or "ja", not "%(language)s"')
            % {"language": language[:40]}
        )
    return language


def within_limit(paragraphs: Iterable[Iterable[str]], used: int = 0) -> list[list[str]]:
    """Take the paragraphs, stopping as soon as they have too many sentences."""
    taken = []
    for paragraph in paragraphs:
        taken.append(list(islice(paragraph, MAX_SENTENCES + 1)))
        used += len(taken[-1])
        check_count(used, MAX_SENTENCES, Unit.SENTENCES)
    return taken


def as_whole(spelt: str) -> int | None:
    """Read a whole number. Spreadsheets and data frames write 2 as 2.0 or 2.00E+00."""
    return int(float(spelt)) if NUMBER.fullmatch(spelt) and float(spelt).is_integer() else None


def check_characters(value: object) -> None:
    """Refuse what JSON's escapes can spell but UTF-8 or a database cannot hold."""
    try:
        written = json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except UnicodeEncodeError:
        raise CorpusError(_("it holds half of a character (a lone surrogate escape)")) from None
    except ValueError:
        raise CorpusError(_("it holds NaN or Infinity, which JSON does not allow")) from None
    except RecursionError:
        raise CorpusError(_("the JSON is nested too deeply")) from None
    if b"\\u0000" in written.replace(b"\\\\", b""):
        raise CorpusError(_("it holds a NUL character"))


def _sort_keys(record: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Part the format's keys, in any case and with stray spaces, from the others."""
    known: dict[str, Any] = {}
    extra: dict[str, Any] = {}
    for key, value in record.items():
        name = key.strip().lower()
        if name not in KEYS or (key != name and (name in record or name in known)):
            extra[key] = value
        elif value is not None:
            known[name] = value
    return known, extra


def _content(known: dict[str, Any], options: ReadOptions) -> tuple[list[list[str]], str]:
    """Return the paragraphs and their language."""
    if "paragraphs" not in known and "text" not in known:
        raise CorpusError(_('it needs "text" or "paragraphs"'))
    paragraphs = _paragraphs(known["paragraphs"]) if "paragraphs" in known else None
    prose = _string(known, "text") if paragraphs is None else "\n".join(map(" ".join, paragraphs))
    language = language_of(prose, _string(known, "language").strip() or options.language)
    by_line = options.one_sentence_per_line
    return within_limit(paragraphs or split_lazily(prose, language, by_line=by_line)), language


def _paragraphs(value: object) -> list[list[str]]:
    if not isinstance(value, list) or not all(
        isinstance(paragraph, list) and all(isinstance(sentence, str) for sentence in paragraph)
        for paragraph in value
    ):
        raise CorpusError(
            _('"paragraphs" must be a list of lists of sentences: [["One.", "Two."]]')
        )
    check_count(sum(map(len, value)), MAX_SENTENCES, Unit.SENTENCES)
    for number, paragraph in enumerate(value, 1):
        # Dropping these would shift the positions or headings that refer to what follows.
        if not paragraph or not all(sentence.strip() for sentence in paragraph):
            raise CorpusError(
                _("paragraph %(number)s is empty or holds an empty sentence") % {"number": number}
            )
    return value


def _string(known: dict[str, Any], key: str) -> str:
    value = known.get(key, "")
    if isinstance(value, bool | list | dict):
        raise CorpusError(_('"%(key)s" must be a string') % {"key": key})
    return str(value)


def _name(value: object, key: str) -> str:
    if isinstance(value, float) and value.is_integer():  # as a data frame writes it
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise CorpusError(_('"%(key)s" must be a string or a whole number') % {"key": key})
    if len(str(value)) > MAX_NAME:
        raise CorpusError(
            _('"%(key)s" is longer than %(limit)s characters') % {"key": key, "limit": MAX_NAME}
        )
    return str(value)


def content_id(paragraphs: list[list[str]]) -> str:
    return digest(json.dumps(paragraphs), 12)


def _headings(value: object, paragraphs: int) -> list[str | None]:
    if not isinstance(value, list) or not all(isinstance(item, str | None) for item in value):
        raise CorpusError(_('"headings" must be a list of strings'))
    if value and len(value) != paragraphs:
        raise CorpusError(
            _('"headings" needs an entry for each paragraph: %(paragraphs)s, not %(count)s')
            % {"count": len(value), "paragraphs": paragraphs}
        )
    return value


def _ballots(value: object, length: int, key: str) -> dict[str, list[int]]:
    if not isinstance(value, dict):
        raise CorpusError(
            _('"%(key)s" must map each annotator to positions: {"a": [0, 2]}') % {"key": key}
        )
    return {
        _name(annotator, "annotator"): _positions(picks, length, annotator)
        for annotator, picks in value.items()
    }


def _positions(value: object, length: int, annotator: str) -> list[int]:
    numbers = [as_whole(str(item)) for item in value] if isinstance(value, list) else [None]
    positions = sorted(number for number in numbers if number is not None)
    if len(positions) < len(numbers):
        raise CorpusError(
            _('the ballot of "%(annotator)s" must be a list of whole numbers')
            % {"annotator": annotator}
        )
    if len(set(positions)) < len(positions):
        raise CorpusError(
            _('the ballot of "%(annotator)s" holds a position twice') % {"annotator": annotator}
        )
    for position in positions:
        if not 0 <= position < length:
            raise CorpusError(
                _(
                    'the ballot of "%(annotator)s" holds position %(position)s, but '
                    "positions run from 0 to %(last)s"
                )
                % {"annotator": annotator, "position": position, "last": length - 1}
            )
    return positions
