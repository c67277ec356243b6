"""A text laid out for `pages/prose.html`."""

from itertools import islice
from typing import Any

import summarizer
from summarizer.language import sentence_gap


def shaded(
    text: summarizer.Text, scores: list[float], votes: list[int] | None = None
) -> dict[str, Any]:
    """Lay a text out in paragraphs, each sentence with its score as a share of the best."""
    best, counts = max(scores) or 1, votes or [0] * len(scores)
    sentences = (
        {"number": n, "content": content, "strength": f"{score / best:.2f}", "votes": count}
        for n, (content, score, count) in enumerate(
            zip(text.sentences, scores, counts, strict=True), 1
        )
    )
    return {
        "language": text.language,
        "gap": sentence_gap(text.language),
        "paragraphs": [list(islice(sentences, len(paragraph))) for paragraph in text.paragraphs],
    }
