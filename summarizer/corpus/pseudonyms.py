"""Keeping people out of a release. An imported annotator's id may be a name or a student number."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from summarizer.corpus.text import EXCLUDED, SIMULATED, Text

PREFIX = "anonymous-"
# Ids that tell nothing: the site's own random ones, and serials such as A, v7, t1-B or annotator-3.
ANONYMOUS = re.compile(
    r"(?=.*[a-f])[0-9a-f]{12,}|[a-z]|(annotator|voter|simulated|[a-z])[ _-]?[0-9]{1,3}(-[a-z])?",
    re.IGNORECASE,
)


def with_pseudonyms(texts: Iterable[Text]) -> Iterator[Text]:
    """Number the other annotators as they appear. A hash of a short id could be undone."""
    given: dict[str, str] = {}

    def public(key: str) -> str:
        if ANONYMOUS.fullmatch(key):
            return key
        return given.setdefault(key, f"{PREFIX}{len(given) + 1}")

    def renamed(ballots: dict[str, list[int]]) -> dict[str, list[int]]:
        return {public(key): positions for key, positions in ballots.items()}

    for text in texts:
        ballots, extra = renamed(text.ballots), dict(text.extra)
        if EXCLUDED in extra:
            extra[EXCLUDED] = renamed(extra[EXCLUDED])
        if SIMULATED in extra:
            extra[SIMULATED] = list(map(public, extra[SIMULATED]))
        yield replace(text, ballots=ballots, extra=extra)


def repeats_under_pseudonym(new: dict[str, list[int]], stored: dict[str, list[int]]) -> bool:
    """Whether a text's new ballots look like its stored ones, come back from a release."""
    hidden = (key for key in stored if not (ANONYMOUS.fullmatch(key) or key.startswith(PREFIX)))
    named = [stored[key] for key in hidden]
    return any(key.startswith(PREFIX) and positions in named for key, positions in new.items())
