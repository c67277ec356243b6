"""A text as the voting page gets it."""

from typing import Any

from annotator.models import Study, Text
from annotator.models.corpus import load_paragraphs
from summarizer.language import sentence_gap, text_direction


def describe_text(study: Study, text: Text) -> dict[str, Any]:
    fewest, most = study.quota(text.length)
    return {
        "id": text.pk,
        "version": text.version,
        "title": text.title,
        "paragraphs": load_paragraphs([text.pk])[text.pk],
        "min_picks": fewest,
        "max_picks": most,
        "language": text.language,
        "direction": text_direction(text.language),
        "headings": text.headings,
        "gap": sentence_gap(text.language),
    }
