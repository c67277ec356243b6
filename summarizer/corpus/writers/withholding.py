"""What a release says of a text in place of its wording."""

import re
from dataclasses import replace
from typing import Any

from summarizer.corpus.fingerprints import digest, fingerprint, squeezed
from summarizer.corpus.text import CITATION_KEYS, EXCLUDED, SIMULATED, Text

LONGEST_CITATION = 1000
QUOTED = 12  # a sentence's first characters, which no citation holds by chance
# Ids that cannot be wording: a hash, or a serial number such as 17, a1, doc_17 or P05-1013.
SERIAL = re.compile(
    r"(text-)?(?=.*[0-9])[0-9a-f-]{8,}|(text|doc|article|[a-z]{0,2})[0-9_.-]*", re.IGNORECASE
)


def citation(text: Text) -> dict[str, Any]:
    """Return the keys that say where a text is from, but for any that quotes it.

    Any other key may hold wording, so only these are published.
    """
    cited = {key: value for key, value in text.extra.items() if key.lower() in CITATION_KEYS}
    if not cited:
        return {}
    openings = [squeezed(wording)[:QUOTED] for wording in [*text.sentences, text.abstract]]
    quotes = [opening for opening in openings if len(opening) == QUOTED] or openings[:-1]
    written = {key: squeezed(str(value)) for key, value in cited.items()}
    return {
        key: cited[key]
        for key, value in written.items()
        if len(value) <= LONGEST_CITATION and not any(quote in value for quote in quotes)
    }


def with_public_id(text: Text) -> Text:
    """Hide an id that could be wording, as a file's name or a slug is."""
    name = text.id.removeprefix(f"{text.genre}/")
    if not SERIAL.fullmatch(name) or (text.title and name.startswith(text.title[:50])):
        return replace(text, id=f"text-{fingerprint(text.id)}")
    return text


def withheld_record(text: Text) -> dict[str, Any]:
    sentences = text.sentences
    letters = [squeezed(sentence) for sentence in sentences]
    return {
        "id": with_public_id(text).id,
        "genre": text.genre,
        "language": text.language,
        "citation": citation(text),
        "id_hash": fingerprint(text.id),
        "title_hash": text.title and fingerprint(text.title),
        "abstract_hash": text.abstract and fingerprint(text.abstract),
        "text_hash": fingerprint(*letters),
        "heading_hashes": [heading and fingerprint(heading) for heading in text.headings],
        "paragraph_sizes": list(map(len, text.paragraphs)),
        "lengths": list(map(len, letters)),
        "hashes": list(map(digest, letters)),
        "spacing": [digest(sentence, 4) for sentence in sentences],
        "ballots": text.ballots,
        **{key: text.extra[key] for key in (EXCLUDED, SIMULATED) if key in text.extra},
    }
