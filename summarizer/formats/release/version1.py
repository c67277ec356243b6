"""Matching the first releases, which hashed every sentence, id, title and heading, to copies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from summarizer.formats.entries import Found
from summarizer.language.fingerprints import fingerprint
from summarizer.language.identify import sentence_gap
from summarizer.text import Text

PREFIX = "anonymous-"
# The annotators' ids that it did not replace.
KEPT = re.compile(
    r"(?=.*[a-f])[0-9a-f]{12,}|[a-z]|(annotator|voter|simulated|[a-z])[ _-]?[0-9]{1,3}(-[a-z])?",
    re.IGNORECASE,
)


class HashIndex:
    def __init__(self, copies: list[Found], stored: Iterable[Text]) -> None:
        self.stored = {fingerprint(text.id): text for text in stored}
        self._holders = defaultdict(list)
        for number, (_, text, *_) in enumerate(copies):
            for wording in {text.id, text.title, "".join(text.sentences), *text.sentences} - {""}:
                self._holders[fingerprint(wording)].append(number)

    def candidates(self, record: dict[str, Any]) -> list[int]:
        """Rank the copies that share the text's whole wording, or else its name or sentences."""
        holders = self._holders
        whole = holders.get(record["text_hash"], [])
        names = [fingerprint(record["id"]), record["id_hash"], record["title_hash"]]
        shared = Counter(
            number for key in [*names, *record["hashes"]] for number in holders.get(key, [])[:20]
        )
        named = {number for key in names[:2] for number in holders.get(key, [])}
        if whole:
            return sorted(named.intersection(whole)) or sorted(whole[:20], key=lambda n: -shared[n])
        return [number for number, _ in shared.most_common(3)]


def hashed_fields(record: dict[str, Any], copy: Text) -> dict[str, Any]:
    """Return the id, title, abstract and headings, as far as the copy holds them."""
    lines = map(sentence_gap(copy.language).join, copy.paragraphs)
    names = [copy.id, copy.title, f"{record['genre']}/{copy.title}"]
    pieces = [*copy.sentences, *lines, *filter(None, copy.headings), copy.abstract, *names]
    wording = {fingerprint(piece): piece for piece in pieces}
    return {
        "id": wording.get(record["id_hash"], record["id"]),
        "title": record["title_hash"] and wording.get(record["title_hash"], copy.title),
        "abstract": record["abstract_hash"] and copy.abstract,
        "headings": [key and wording.get(key) for key in record["heading_hashes"]],
    }


def repeats_under_pseudonym(new: dict[str, list[int]], stored: dict[str, list[int]]) -> bool:
    """Whether a text's new ballots look like its stored ones, come back from a release."""
    hidden = (key for key in stored if not (KEPT.fullmatch(key) or key.startswith(PREFIX)))
    named = [stored[key] for key in hidden]
    return any(key.startswith(PREFIX) and positions in named for key, positions in new.items())
