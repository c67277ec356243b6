"""Laying out an experiment's stored result."""

from typing import Any

from pydantic import TypeAdapter

from annotator.models import Task
from summarizer import evaluation, figures
from summarizer.evaluation import PRECISION, Results, provenance
from summarizer.methods import Tree

STORED = TypeAdapter(tuple[Results, dict[str, list[Tree]]])


def lay_out(experiment: Task) -> dict[str, Any]:
    """Return a finished experiment's figures, and its tables by their names for download."""
    stored = experiment.result or {}
    results, trees = STORED.validate_python((stored["results"], stored["trees"]))
    sections = []
    for number, genre in enumerate(results.genres):
        plots = [figures.learning_figure(genre, budget) for budget in genre.curves]
        if PRECISION in genre.measures:
            plots.insert(0, figures.precision_figure(genre, results.settings))
        own = enumerate(evaluation.genre_tables(results, genre))
        sections.append(
            {
                "name": evaluation.genre_name(genre),
                "figures": plots,
                "tables": {f"table-{number}-{index}": table for index, table in own},
                "trees": [(t, figures.tree_figure(t)) for t in trees.get(genre.genre or "", [])],
            }
        )
    return {
        "corpus": evaluation.corpus_table(results),
        "sections": sections,
        "legend": evaluation.legend(),
        "provenance": provenance(results),
        "outdated": experiment.revision != experiment.study.revision,
    }
