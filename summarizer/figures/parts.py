"""What the figures share."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from summarizer.tables import as_csv

Figure = dict[str, Any]
Trace = dict[str, Any]

# After Okabe and Ito's colour-blind-safe set, with three more; markers differ as well.
COLOURS = (
    "#2f7fc1",
    "#d55e00",
    "#009e73",
    "#cc79a7",
    "#c99400",
    "#56b4e9",
    "#8c6d4f",
    "#8a5fd6",
    "#7a9a01",
)
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross")
GREY = "#8a8a8a"  # for reference lines


def label(text: str) -> str:
    """Keep text as text: Plotly reads tags, links and entities in labels."""
    return escape(text, quote=False)


def numbers(values: ArrayLike) -> list[Any]:
    return list(np.round(np.asarray(values, np.float64), 6).tolist())


def line(name: str, index: int, x: ArrayLike, y: ArrayLike) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines+markers" if np.size(x) < 60 else "lines",
        "name": label(name),
        "legendgroup": str(index),
        "x": numbers(x),
        "y": numbers(y),
        "line": {"color": COLOURS[index % len(COLOURS)], "width": 2},
        "marker": {"symbol": SYMBOLS[index % len(SYMBOLS)], "size": 6},
    }


def band(index: int, x: ArrayLike, low: ArrayLike, high: ArrayLike, opacity: float = 0.2) -> Trace:
    return {
        "type": "scatter",
        "mode": "none",
        "legendgroup": str(index),
        "showlegend": False,
        "hoverinfo": "skip",
        "x": numbers(x) + numbers(x)[::-1],
        "y": numbers(low) + numbers(high)[::-1],
        "fill": "toself",
        "fillcolor": COLOURS[index % len(COLOURS)],
        "opacity": opacity,
    }


def axis(title: str, **options: Any) -> dict[str, Any]:
    return {"title": {"text": label(title), "standoff": 8}, "automargin": True, **options}


def figure(traces: list[Trace], rows: Iterable[Sequence[object]], **layout: Any) -> Figure:
    """Put a figure together with its data, of which the first row is the header."""
    common = {
        "margin": {"l": 50, "r": 10, "t": 10, "b": 40},
        "showlegend": False,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "meta": {"csv": as_csv(rows)},
    }
    return {"data": traces, "layout": common | layout}
