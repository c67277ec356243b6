"""Figures of an experiment's results."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple
from itertools import count

import numpy as np

from summarizer.c45.tree import Tree
from summarizer.evaluation.measures import PRECISION
from summarizer.evaluation.results import GenreResults, Results
from summarizer.evaluation.settings import CEILING, LEAD, RANDOM, UNITS, Settings
from summarizer.evaluation.statistics import Estimate
from summarizer.evaluation.tables import differences
from summarizer.figures.parts import (
    COLOURS,
    GREY,
    SYMBOLS,
    Figure,
    axis,
    band,
    colour,
    figure,
    label,
    line,
    numbers,
    titled,
)
from summarizer.messages import _
from summarizer.methods.registry import METHODS, live_methods

Series = Mapping[str, Mapping[float, Estimate]]

DASHES = {RANDOM: "dot", CEILING: "dash"}
TICK_GAP = 1 / 8  # the least, as a share of the axis
TREE_ROWS = 80


def precision_figure(genre: GenreResults, settings: Settings) -> Figure:
    """Plot each method's precision against the summary's size, with 95% bands."""
    sizes = settings.counts or settings.words or settings.characters or settings.rates
    series = {
        method: dict(zip(sizes, row.sizes, strict=True))
        for method, row in genre.measures[PRECISION].items()
    }
    x_axis = axis(
        _(UNITS[settings.unit]), **({"tickformat": ".0%"} if settings.unit == "rate" else {})
    )
    return _curves(genre, _("precision by the summary's size"), series, settings.unit, x_axis)


def difference_figure(results: Results, genre: GenreResults) -> Figure:
    """Plot each tested difference by the main measures, on its 95% interval."""
    found = differences(results, genre)
    pairs = list(dict.fromkeys(row.label for rows in found.values() for row in rows))
    traces = []
    for index, (measure, rows) in enumerate(found.items()):
        shift = 0.6 * ((index + 0.5) / len(found) - 0.5)
        points = [[row.value if end is None else end for end in row[1:]] for row in rows]
        values, lows, highs = np.array(points, np.float64).T
        bars = {"array": numbers(highs - values), "arrayminus": numbers(values - lows), "width": 0}
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": label(measure),
                "x": numbers(values),
                "y": [pairs.index(row.label) + shift for row in rows],
                "text": [label(row.label) for row in rows],
                "hoverinfo": "text+x",
                "error_x": bars,
                "marker": {"color": colour(index), "symbol": SYMBOLS[index % len(SYMBOLS)]},
            }
        )
    names = [label(pair if len(pair) < 32 else f"{pair[:15]}…{pair[-15:]}") for pair in pairs]
    data = [(measure, *row) for measure, rows in found.items() for row in rows]
    zero = {"type": "line", "x0": 0, "x1": 0, "y0": 0, "y1": 1, "yref": "paper"}
    return figure(
        titled(genre.name, _("differences")),
        traces,
        [("measure", "pair", "difference", "low", "high"), *data],
        {"genre": genre.name},
        _("Bars: uncorrected intervals (95%) from a bootstrap over texts."),
        xaxis=axis(_("Difference"), rangemode="tozero"),
        yaxis=axis(
            "",
            tickvals=list(range(len(pairs))),
            ticktext=names,
            range=[len(pairs) - 0.5, -0.5],
            zeroline=False,
        ),
        shapes=[zero | {"line": {"color": GREY, "width": 1}}],
        showlegend=True,
        height=max(30 * len(pairs) + 190, 300),
    )


def learning_figure(genre: GenreResults, limit: str) -> Figure:
    """Plot mean precision against the training "texts", or the "ballots" on each."""
    series: dict[str, dict[float, Estimate]] = {
        method: {point: row.mean for point, row in points.items()}
        for method, points in genre.curves[limit].items()
    }
    points = list(next(iter(series.values())))
    series[LEAD] = dict.fromkeys(points, genre.measures[PRECISION][LEAD].mean)
    title, name = {
        "texts": (_("mean precision by training texts"), _("Training texts")),
        "ballots": (
            _("mean precision by ballots on each training text"),
            _("Ballots on each text"),
        ),
    }[limit]
    x_axis = axis(name, type="log", tickvals=_spaced(points))
    return _curves(genre, title, series, f"training {limit}", x_axis)


def _spaced(points: Sequence[float]) -> list[float]:
    """Choose the points whose labels stay apart on a logarithmic axis."""
    least, ticks = math.log(points[-1] / points[0]) * TICK_GAP, [points[0]]
    for point in points[1:]:
        if math.log(point / ticks[-1]) >= least:
            ticks.append(point)
    return ticks


def _styles(labels: Iterable[str]) -> dict[str, int]:
    """A method has one colour in every figure. Its further runs, and other rows, get free ones."""
    order = list(dict.fromkeys([LEAD, *live_methods(), *METHODS]))  # the first are the clearest
    names, styles = list(labels), dict[str, int]()
    for name in names:
        method = name.partition(" lambda=")[0]
        if method in METHODS and order.index(method) not in styles.values():
            styles[name] = order.index(method)
    free = (index for index in count() if index not in styles.values())
    return {name: styles[name] if name in styles else next(free) for name in names}


def _curves(genre: GenreResults, title: str, series: Series, x_name: str, x_axis: object) -> Figure:
    styles = _styles(genre.measures[PRECISION])
    bands, lines = [], []
    rows: list[Sequence[object]] = [("method", "x", "precision", "low", "high")]
    for method, points in series.items():
        index, x = styles[method], list(points)
        values, lows, highs = zip(*map(astuple, points.values()), strict=True)
        lines.append(line(method, index, x, values))
        if method in DASHES:
            lines[-1] |= {"mode": "lines", "line": {"color": GREY, "dash": DASHES[method]}}
        elif None not in lows:
            bands.append(band(index, x, lows, highs, opacity=0.1))
        rows += zip([method] * len(x), x, values, lows, highs, strict=True)
    return figure(
        titled(genre.name, title),
        bands + lines,
        rows,
        {"genre": genre.name, "x_is": x_name},
        _("Bands: intervals (95%) from a bootstrap over texts.") if bands else "",
        xaxis=x_axis,
        yaxis=axis(_("Precision"), rangemode="tozero"),
        showlegend=True,
        height=470,
    )


def tree_figure(tree: Tree, genre: str = "", name: str = "C4.5") -> Figure:
    """Draw a tree as an outline. A large one is cut off at some depth; its data is whole."""
    depths = sorted(branch.depth for branch in tree.branches)
    limit = max(depths[TREE_ROWS], 2) if len(depths) > TREE_ROWS else len(depths)
    shown = [branch for branch in tree.branches if branch.depth < limit]
    x: list[int | None] = []
    y: list[int | None] = []
    parents: dict[int, int] = {}
    for row, branch in enumerate(shown):
        parents[branch.depth] = row
        if branch.depth:
            x += [branch.depth - 1, branch.depth - 1, branch.depth, None]
            y += [parents[branch.depth - 1], row, row, None]
    elbows = {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "line": {"color": GREY, "width": 1},
    }
    cut = [branch.share is None and branch.depth == limit - 1 for branch in shown]
    nodes = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [branch.depth for branch in shown],
        "y": list(range(len(shown))),
        "text": [label(f" {b}{' …' * more}") for b, more in zip(shown, cut, strict=True)],
        "textposition": "middle right",
        "marker": {
            "size": 8,
            "color": [GREY if b.share is None else COLOURS[b.share > 0.5] for b in shown],
        },
    }
    return figure(
        titled(genre, name),
        [elbows, nodes],
        [("depth", "test", "rows", "positives", "share"), *tree.branches],
        {"genre": genre, "tree": name},
        xaxis={"visible": False, "range": [-0.5, max(26, 2.5 * max(b.depth for b in shown))]},
        yaxis={"visible": False, "range": [len(shown) - 0.5, -0.5]},
        margin={"l": 0, "r": 0, "b": 0},
        height=20 * len(shown) + 110,
        hovermode=False,
    )
