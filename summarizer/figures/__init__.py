"""Figures as Plotly's plain dictionaries: for a page, a report, or `plotly.io.show` in a notebook.

Each holds its data as CSV in `layout.meta.csv`, and its title as plain text in `layout.meta.title`.
"""

from summarizer.figures.parts import Figure
from summarizer.figures.results import (
    difference_figure,
    learning_figure,
    precision_figure,
    tree_figure,
)
from summarizer.figures.votes import VIEWS, dov_figure, grid_figure, theta_figure, theta_histogram

__all__ = [
    "VIEWS",
    "Figure",
    "difference_figure",
    "dov_figure",
    "grid_figure",
    "learning_figure",
    "precision_figure",
    "theta_figure",
    "theta_histogram",
    "tree_figure",
]
