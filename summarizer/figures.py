"""Figures as Plotly's plain dictionaries, for a page or for `plotly.io.show` in a notebook."""

from collections.abc import Sequence
from html import escape
from typing import Any

Figure = dict[str, Any]

BLUE = "#2f7fc1"  # readable on white and on black


def dov_figure(
    votes: Sequence[int], *, x_title: str = "Sentence", y_title: str = "Share of votes"
) -> Figure:
    """Plot a genre's distribution of votes. Sentences are numbered from 1, as readers count."""
    counts = [int(count) for count in votes]
    total = sum(counts) or 1
    bars = {
        "type": "bar",
        "x": list(range(1, len(counts) + 1)),
        "y": [count / total for count in counts],
        "customdata": counts,
        "hovertemplate": "%{x}: %{y:.1%} (%{customdata})<extra></extra>",
        "marker": {"color": BLUE},
    }
    layout = {
        # Plotly reads tags and links in labels.
        "xaxis": {"title": {"text": escape(x_title, quote=False)}, "automargin": True},
        "yaxis": {
            "title": {"text": escape(y_title, quote=False)},
            "tickformat": ".0%",
            "rangemode": "tozero",
            "automargin": True,
        },
        "margin": {"l": 50, "r": 10, "t": 10, "b": 40},
        "bargap": 0.15,
    }
    if len(counts) < 8:
        layout["xaxis"]["dtick"] = 1  # type: ignore[index]
    return {"data": [bars], "layout": layout}
