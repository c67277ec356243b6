"""A text laid out for `pages/prose.html`."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import summarizer
from summarizer.language import sentence_gap, text_direction


def shaded(text: summarizer.Text, scores: list[float], **columns: Sequence[Any]) -> dict[str, Any]:
    """Lay a text out in paragraphs, each sentence with its score as a share of the best.

    A further column holds a value for each sentence. Numbers are given as strings, which a
    template writes several times faster.
    """
    best = max(scores) or 1
    shares = [max(score, 0) / best for score in scores]
    sentences = (
        {"number": str(at + 1), "content": content, "strength": f"{shares[at]:.2f}"}
        | {name: column[at] for name, column in columns.items()}
        for at, content in enumerate(text.sentences)
    )
    headings = text.headings or [None] * len(text.paragraphs)
    return {
        "language": text.language,
        "direction": text_direction(text.language),
        "gap": sentence_gap(text.language),
        "paragraphs": [
            (heading != before and heading, list(islice(sentences, len(paragraph))))
            for paragraph, heading, before in zip(
                text.paragraphs, headings, [None, *headings], strict=False
            )
        ],
    }
