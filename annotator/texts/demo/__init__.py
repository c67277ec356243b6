"""The demo studies: fictional texts with simulated ballots.

Each text's `highlights`, the sentences most likely to be picked, are model-labelled. The first of
them are its reference.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

import summarizer
from annotator.db.transactions import writing
from annotator.models import Round, Study
from annotator.texts.importing import import_texts, study_to_fill

LANGUAGES = ("en", "ja")
SIMULATED_BALLOTS = 5  # of the 7 that a text wants, which leaves room for a newcomer's


def open_demo() -> None:
    """Add the demo studies to a site that has no study yet."""
    if Study.objects.filter(simulated=False).exists():
        return
    for language in LANGUAGES:
        name = f"demo-{language}"
        if not Study.objects.filter(name=name, texts__staged=False).exists():
            rng = np.random.default_rng(0)
            texts = summarizer.read_corpus(Path(__file__).with_name(f"{language}.jsonl"))
            with study_to_fill(name) as study:
                import_texts(study, [_with_ballots(text, rng) for text in texts])
                _plan_lesson(study, texts[0])


def _plan_lesson(study: Study, text: summarizer.Text) -> None:
    """The simulated annotators are its class."""
    with writing(study.pk):
        row = study.texts.get(key=text.id)
        study.rounds.create(kind=Round.Kind.LESSON, name=str(row)).texts.add(row)


def _with_ballots(text: summarizer.Text, rng: np.random.Generator) -> summarizer.Text:
    appeal = np.ones(len(text))
    for rank, position in enumerate(text.extra["highlights"]):
        appeal[position] = 24 / (rank + 1)
    picks, _ = Study().quota(len(text))
    ballots = {
        f"simulated-{number}": sorted(
            rng.choice(len(text), picks, replace=False, p=appeal / appeal.sum()).tolist()
        )
        for number in range(1, SIMULATED_BALLOTS + 1)
    }
    reference = sorted(text.extra["highlights"][:picks])
    return replace(
        text, ballots=ballots, simulated_annotators=list(ballots), reference=reference, extra={}
    )
