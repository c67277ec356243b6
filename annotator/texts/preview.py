"""What an import would add, worked out without writing anything."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice
from typing import Any

import summarizer
from annotator.db.transactions import snapshot
from annotator.models import Study
from annotator.texts.planning import opening_of, plan_import
from summarizer.formats import Report

TEXTS, SENTENCES, BALLOTS, PICKS, CHARACTERS = 3, 12, 5, 5, 400  # how much of each is shown


def preview(study: Study, texts: Sequence[summarizer.Text], same_id: str | None) -> dict[str, Any]:
    with snapshot():
        if not study.all_texts.exists():
            study.simulated = any(text.simulated_annotators for text in texts)
        plan = plan_import(study, texts, same_id)
    changed = [*plan.texts, *plan.ballots.values()]
    shown = changed[:TEXTS]
    if not any(text.all_ballots for text in shown):
        shown += islice((text for text in changed if text.all_ballots), 1)
    return {
        "texts": len(plan.texts),
        "sentences": sum(map(len, plan.texts)),
        "ballots": sum(map(len, plan.all_ballots)),
        "annotators": len(plan.annotators),
        "replaced": len(plan.replaced),
        "unchanged": plan.unchanged,
        "kept": plan.kept,
        "withdrawn": plan.withdrawn,
        "remarks": plan.additions.summary(plan.texts),
        "genres": Counter(text.genre for text in plan.texts).most_common(20),
        "first": list(map(_sample, shown)),
    }


def described(report: Report) -> dict[str, Any]:
    """Say how the files were read, as JSON."""
    return {"tables": list(map(asdict, report.layouts.values())), "notes": list(report.notes)}


def _sample(text: summarizer.Text) -> dict[str, Any]:
    sentences = [s[:CHARACTERS] + "…" * (len(s) > CHARACTERS) for s in text.sentences]
    ballots = [
        {
            "annotator": annotator,
            "picks": [[at + 1, sentences[at]] for at in picks[:PICKS]],
            "more": len(picks[PICKS:]),
        }
        for annotator, picks in islice(text.all_ballots.items(), BALLOTS)
    ]
    return {
        "name": text.title or opening_of(text) or text.id,
        "genre": text.genre,
        "language": text.language,
        "sentences": sentences[:SENTENCES],
        "more": len(sentences[SENTENCES:]),
        "ballots": ballots,
        "more_ballots": len(text.all_ballots) - len(ballots),
    }
