"""Laying out an experiment's stored result."""

from typing import Any

from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from annotator.models import Task
from summarizer import evaluation, figures
from summarizer.evaluation import PRECISION, Results, Settings
from summarizer.methods import Tree

RESULTS, TREES = TypeAdapter(Results), TypeAdapter(dict[str, list[Tree]])


def stored_results(experiment: Task) -> Results:
    return RESULTS.validate_python((experiment.result or {})["results"])


def experiment_cautions(experiment: Task) -> list[str]:
    is_outdated = experiment.result and experiment.revision != experiment.study.revision
    outdated = _("The votes, texts or systems have changed since this experiment was run.")
    return [outdated] if is_outdated else []


def lay_out(experiment: Task) -> dict[str, Any]:
    """Return an experiment's settings, and once it has finished, its tables and figures."""
    settings = Settings(**experiment.request).describe()
    if not experiment.result:
        return {"settings": settings}
    results, trees = stored_results(experiment), TREES.validate_python(experiment.result["trees"])
    tree_names = _("The plain tree (bse)"), _("One resampled tree (mc)")
    sections = []
    for genre in results.genres:
        plots = [figures.learning_figure(genre, budget) for budget in genre.curves]
        if PRECISION in genre.measures:
            plots.insert(0, figures.precision_figure(genre, results.settings))
        if any(measure in genre.comparisons for measure in genre.main_measures(results.settings)):
            plots.append(figures.difference_figure(results, genre))
        tables = evaluation.genre_tables(results, genre)
        own = zip(tree_names, trees.get(genre.genre or "", []), strict=False)
        sections.append(
            {
                "name": genre.name,
                "figures": plots,
                "tables": {key: table for key, table in tables.items() if table.is_main},
                "more": {key: table for key, table in tables.items() if not table.is_main},
                "trees": [(name, t, figures.tree_figure(t, genre.name, name)) for name, t in own],
            }
        )
    return {
        "settings": settings,
        "corpus": evaluation.corpus_table(results),
        "sections": [section for section in sections if section["tables"]],
        "transfer": evaluation.transfer_tables(results),
        "legend": evaluation.legend(),
        "made_by": evaluation.made_by(results),
    }
