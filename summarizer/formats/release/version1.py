"""Matching the first releases, which hashed every sentence, id, title and heading, to copies."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from summarizer.formats.entries import Found
from summarizer.language.fingerprints import fingerprint
from summarizer.language.identify import sentence_gap
from summarizer.text import Text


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
