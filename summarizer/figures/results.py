"""Figures of an experiment's results."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple

from summarizer.c45.tree import Tree
from summarizer.evaluation.measures import PRECISION
from summarizer.evaluation.results import Estimate, GenreResults
from summarizer.evaluation.settings import CEILING, LEAD, RANDOM, Settings
from summarizer.figures.parts import COLOURS, GREY, Figure, axis, band, figure, label, line
from summarizer.messages import _

Series = Mapping[str, Mapping[float, Estimate]]

DASHES = {RANDOM: "dot", CEILING: "dash"}
TREE_ROWS = 80


def precision_figure(genre: GenreResults, settings: Settings) -> Figure:
    """Plot each method's precision against the summary's size, with 95% bands."""
    sizes = settings.counts or settings.rates
    series = {
        method: dict(zip(sizes, row.sizes, strict=True))
        for method, row in genre.measures[PRECISION].items()
    }
    by_rate = axis(_("Rate"), tickformat=".0%")
    return _curves(genre, series, axis(_("Sentences")) if settings.counts else by_rate)


def learning_figure(genre: GenreResults, limit: str) -> Figure:
    """Plot mean precision against the training "texts", or the "ballots" on each."""
    series: dict[str, dict[float, Estimate]] = {
        method: {point: row.mean for point, row in points.items()}
        for method, points in genre.curves[limit].items()
    }
    points = list(next(iter(series.values())))
    series[LEAD] = dict.fromkeys(points, genre.measures[PRECISION][LEAD].mean)
    title = _("Training texts") if limit == "texts" else _("Ballots on each text")
    return _curves(genre, series, axis(title, tickvals=points))


def _curves(genre: GenreResults, series: Series, x_axis: object) -> Figure:
    order = list(genre.measures[PRECISION])  # a method keeps its colour from figure to figure
    bands, lines = [], []
    rows: list[Sequence[object]] = [("method", "x", "precision", "low", "high")]
    for method, points in series.items():
        index, x = order.index(method), list(points)
        values, lows, highs = zip(*map(astuple, points.values()), strict=True)
        lines.append(line(method, index, x, values))
        if method in DASHES:
            lines[-1] |= {"mode": "lines", "line": {"color": GREY, "dash": DASHES[method]}}
        elif None not in lows:
            bands.append(band(index, x, lows, highs, opacity=0.1))
        rows += zip([method] * len(x), x, values, lows, highs, strict=True)
    y_axis = axis(_("Precision"), rangemode="tozero")
    return figure(bands + lines, rows, xaxis=x_axis, yaxis=y_axis, showlegend=True, height=340)


def tree_figure(tree: Tree) -> Figure:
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
        [elbows, nodes],
        [("depth", "test", "rows", "positives", "share"), *tree.branches],
        xaxis={"visible": False, "range": [-0.5, max(26, 2.5 * max(b.depth for b in shown))]},
        yaxis={"visible": False, "range": [len(shown) - 0.5, -0.5]},
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        height=20 * len(shown) + 20,
        hovermode=False,
    )
