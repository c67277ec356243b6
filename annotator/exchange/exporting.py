"""Writing a study out."""

from collections.abc import Iterator

from annotator.models import Study
from annotator.studies.corpus import load_texts
from annotator.transactions import snapshot
from summarizer.corpus.jsonl import corpus_lines


def export_lines(study: Study) -> Iterator[str]:
    """Yield the study as JSON Lines, as it stood at one moment, while voting goes on."""
    with snapshot():
        yield from corpus_lines(text for _, text in load_texts(study.texts.all()))
