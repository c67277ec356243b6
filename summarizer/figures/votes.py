"""Figures of where the votes fall. Sentences are numbered from 1, as readers count."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from summarizer.figures.parts import (
    COLOURS,
    Figure,
    axis,
    band,
    figure,
    label,
    line,
    numbers,
    titled,
)
from summarizer.messages import _, gettext_noop
from summarizer.text import Text
from summarizer.votes.distribution import View, curve, draw_thetas
from summarizer.votes.tallies import Tallies

VIEWS: dict[View, str] = {
    "position": gettext_noop("Share of votes by position"),
    "relative": gettext_noop("Share of votes by relative position"),
    "rate": gettext_noop("Chance of a pick, among the texts that reach a position"),
}
SPREAD = gettext_noop("This spread is a setting of the model, not the uncertainty of the votes.")
SAMPLES = 12
GRID_VOTERS = 100


def dov_figure(
    genres: Mapping[str, Tallies | Iterable[Text]],
    view: View = "position",
) -> Figure:
    """Plot the distribution of votes of one genre, or of several overlaid, with 90% bands."""
    bands, lines = [], []
    rows: list[list[object]] = [["genre", "x", "votes", "value", "low", "high"]]
    for index, (name, genre) in enumerate(genres.items()):
        tallies = genre if isinstance(genre, Tallies) else Tallies.of(genre)
        if not tallies.votes.any():
            continue
        x, y, votes, low, high = curve(tallies, view)
        hover = {"customdata": numbers(votes), "hovertemplate": "%{y:.1%} (%{customdata:.0f})"}
        lines.append(line(name, index, x, y) | hover)
        limits = [[None] * len(x)] * 2
        if low is not None and high is not None:
            bands.append(band(index, x, low, high))
            limits = [numbers(low), numbers(high)]
        columns = [numbers(x), numbers(votes), numbers(y), *limits]
        rows += [[name, *values] for values in zip(*columns, strict=True)]
    if view == "relative":
        x_axis = axis(_("Place in the text"), tickformat=".0%", range=[0, 1])
    else:
        x_axis = _sentence_axis(max((len(trace["x"]) for trace in lines), default=0))
    title = _("Chance of a pick") if view == "rate" else _("Share of votes")
    y_axis = axis(title, tickformat=".0%", rangemode="tozero")
    layout: dict[str, Any] = {"xaxis": x_axis, "yaxis": y_axis, "hovermode": "x"}
    if len(genres) > 1:  # the pointer then chooses a genre as well
        layout |= {"showlegend": True, "hovermode": "closest", "hoverdistance": -1}
    subject = next(iter(genres)) if len(genres) == 1 else ""
    note = _("Bands: intervals (90%) from a bootstrap over texts.") if bands else ""
    heading = titled(subject, _(VIEWS[view]))
    return figure(heading, bands + lines, rows, {"view": view}, note, **layout)


def theta_figure(dov: ArrayLike, lam: float, genre: str = "") -> Figure:
    """Plot a few of the θ vectors that `mc` could draw at this λ, around their mean."""
    thetas, mean = draw_thetas(dov, lam, SAMPLES), np.divide(dov, np.sum(dov))
    x = np.arange(1, len(mean) + 1)
    thin = {"mode": "lines", "line": {"color": COLOURS[0], "width": 1}, "opacity": 0.5}
    traces = [line("θ", 0, x, theta) | thin | {"hoverinfo": "skip"} for theta in thetas]
    dotted = {"mode": "lines", "line": {"color": COLOURS[1], "width": 2, "dash": "dot"}}
    traces.append(line(_("mean"), 1, x, mean) | dotted)
    header = ["sentence", "mean", *(f"draw {n}" for n in range(SAMPLES))]
    rows = [header, *numbers(np.column_stack([x, mean, thetas.T]))]
    y_axis = axis("θ", rangemode="tozero")
    return figure(
        titled(genre, _("Sample θ vectors") + f", λ = {lam:g}"),
        traces,
        rows,
        {"genre": genre, "lambda": lam},
        _(SPREAD),
        xaxis=_sentence_axis(len(x)),
        yaxis=y_axis,
        hovermode="x",
    )


def theta_histogram(dov: ArrayLike, lam: float, position: int, genre: str = "") -> Figure:
    """Plot one position's θ over many draws. The axis fits λ = 1, so that λ's effect shows."""
    own, total = np.asarray(dov)[position], np.sum(dov)
    widest, drawn = (draw_thetas([own, total - own], value, 5000)[:, 0] for value in (1, lam))
    both = np.concatenate([widest, drawn])  # all 0 or all 1 where a position has no or all votes
    counts, edges = np.histogram(drawn, 60, (max(both.min() - 1e-3, 0), min(both.max() + 1e-3, 1)))
    x = numbers((edges[:-1] + edges[1:]) / 2)
    bars = {"type": "bar", "x": x, "y": counts.tolist(), "marker": {"color": COLOURS[0]}}
    name = _("θ of sentence %(number)d") % {"number": position + 1}
    rows = [("theta", "draws"), *zip(x, counts.tolist(), strict=True)]
    return figure(
        titled(genre, f"{name}, λ = {lam:g}"),
        [bars],
        rows,
        {"genre": genre, "lambda": lam, "sentence": position + 1},
        _(SPREAD),
        xaxis=axis(name),
        yaxis=axis(_("Draws")),
        bargap=0.05,
    )


def grid_figure(text: Text) -> Figure:
    """Mark each voter's picks. The first hundred voters are drawn; the data holds all."""
    rows = [(voter, position + 1) for voter, picks in text.ballots.items() for position in picks]
    voters = list(text.ballots)[:GRID_VOTERS]
    marks = [(p + 1, row) for row, voter in enumerate(voters) for p in text.ballots[voter]]
    squares = {
        "type": "scatter",
        "mode": "markers",
        "x": [x for x, _ in marks],
        "y": [y for _, y in marks],
        "marker": {"symbol": "square", "size": 12 if len(text) < 40 else 7, "color": COLOURS[0]},
        "hoverinfo": "x",
    }
    names = {"tickvals": list(range(len(voters))), "ticktext": [label(v[:16]) for v in voters]}
    return figure(
        titled(text.title or text.id, _("Who picked what")),
        [squares],
        [("annotator", "sentence"), *rows],
        {"genre": text.genre, "text_id": text.id},
        xaxis=_sentence_axis(len(text)),
        yaxis=axis("", range=[len(voters) - 0.5, -0.5], zeroline=False, **names),
        height=160 + 22 * len(voters),
    )


def _sentence_axis(length: int) -> dict[str, object]:
    whole = {"dtick": 1} if length < 12 else {}
    return axis(_("Sentence"), range=[0.5, length + 0.5], zeroline=False, **whole)
