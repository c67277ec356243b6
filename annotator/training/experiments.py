"""Running `evaluate` on a study for the dashboard."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any, cast

import summarizer
from annotator.models import Task
from annotator.studies.corpus import load_texts
from annotator.transactions import snapshot
from summarizer import at_checkpoints, by_genre, checkpoint
from summarizer.methods.nomoto.trees import TreeModel


def run_experiment(task: Task, report: Callable[[int], object]) -> dict[str, Any]:
    """Return the revision that was read, and the results with two trees for each genre."""
    with snapshot():
        revision = task.study.revision
        texts = [text for _, text in load_texts(task.study.texts.all())]
    percent = 0

    def progress(done: int, total: int) -> None:
        nonlocal percent
        percent = 100 * done // total
        checkpoint()

    with at_checkpoints(lambda: report(percent)):
        results = summarizer.evaluate(texts, progress=progress, **task.request)
    trees = {}
    options = {"seed": results.settings.seed, "draws": 1}
    for genre, members in by_genre(texts).items():
        with suppress(summarizer.NothingToLearnError):
            models = (summarizer.train(members, method, **options) for method in ("bse", "mc"))
            trees[genre] = [asdict(cast(TreeModel, model).tree()) for model in models]
    return {"revision": revision, "result": {"results": asdict(results), "trees": trees}}
