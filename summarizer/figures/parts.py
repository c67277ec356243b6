"""What the figures share."""

from collections.abc import Iterable, Mapping, Sequence
from colorsys import hls_to_rgb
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
GOLDEN_ANGLE = 0.381966  # of a turn: steps of it never come back to a hue


def colour(index: int) -> str:
    if index < len(COLOURS):
        return COLOURS[index]
    channels = hls_to_rgb(index * GOLDEN_ANGLE % 1, 0.4 + 0.1 * (index % 3), 0.6)
    return f"#{bytes(round(255 * channel) for channel in channels).hex()}"


def label(text: str) -> str:
    """Keep text as text: Plotly reads tags, links and entities in labels."""
    return escape(text, quote=False)


def numbers(values: ArrayLike) -> list[Any]:
    return list(np.round(np.asarray(values, np.float64), 6).tolist())


def line(name: str, index: int, x: ArrayLike, y: ArrayLike) -> Trace:
    dash = "solid" if index < len(COLOURS) else "dashdot"  # further colours are less distinct
    return {
        "type": "scatter",
        "mode": "lines+markers" if np.size(x) < 60 else "lines",
        "name": label(name),
        "legendgroup": str(index),
        "x": numbers(x),
        "y": numbers(y),
        "line": {"color": colour(index), "width": 2, "dash": dash},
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
        "fillcolor": colour(index),
        "opacity": opacity,
    }


def axis(title: str, **options: Any) -> dict[str, Any]:
    return {"title": {"text": label(title), "standoff": 8}, "automargin": True, **options}


def figure(
    title: str,
    traces: list[Trace],
    rows: Iterable[Sequence[object]],
    about: Mapping[str, object],
    note: str = "",
    **layout: Any,
) -> Figure:
    """Put a figure together with its data, of which the first row is the header.

    `about` adds the columns that say what the data is of.
    """
    header, *body = rows
    csv = as_csv([[*header, *about], *([*row, *about.values()] for row in body)])
    common = {
        "title": {"text": label(title), "subtitle": {"text": label(note)}},
        "showlegend": False,
        "meta": {"title": title, "csv": csv},
    }
    return {"data": traces, "layout": common | layout}


def titled(subject: str, title: str) -> str:
    """Put a genre or a text before a title, cut short so that the rest has room."""
    short = f"{subject[:29]}…" if len(subject) > 30 else subject
    return f"{short}: {title}" if short else title
