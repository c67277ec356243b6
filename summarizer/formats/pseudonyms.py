"""Recognising a study's own ballots when a release of version 1 brings them back.

Such a release kept the ids of texts, so its ballots would be added to them a second time.
"""

import re

PREFIX = "anonymous-"
# The annotators' ids that it did not replace.
KEPT = re.compile(
    r"(?=.*[a-f])[0-9a-f]{12,}|[a-z]|(annotator|voter|simulated|[a-z])[ _-]?[0-9]{1,3}(-[a-z])?",
    re.IGNORECASE,
)


def repeats_under_pseudonym(new: dict[str, list[int]], stored: dict[str, list[int]]) -> bool:
    """Whether a text's new ballots look like its stored ones, come back from a release."""
    hidden = (key for key in stored if not (KEPT.fullmatch(key) or key.startswith(PREFIX)))
    named = [stored[key] for key in hidden]
    return any(key.startswith(PREFIX) and positions in named for key, positions in new.items())
