"""The page of the distribution of votes."""

from collections import defaultdict
from functools import reduce
from itertools import combinations
from operator import or_
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from annotator.models import Sentence, Study
from annotator.pages.live import live_page, number_in, respond
from annotator.results.filtering import filter_in
from annotator.results.genres import (
    GenreResult,
    cached_by_votes,
    dov_panels,
    genre_results,
    genres_figure,
)
from summarizer import Table, figures
from summarizer.figures import VIEWS
from summarizer.votes import View, difference

# The slider's stops, about evenly spread on a logarithmic scale.
LAMBDAS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
TENTHS = {n: f"{10 * n - 10}–{10 * n}%" for n in range(1, 11)}
MAX_PAIRS = 15
MAX_SENTENCES = 100


class Quoted(NamedTuple):
    id: int
    text_id: int
    number: int  # from 1
    language: str
    content: str
    votes: int


@live_page
def dov_page(request: HttpRequest, study: Study) -> HttpResponse:
    shown = filter_in(request, study)
    genres = genre_results(study, shown.group)
    voted = [genre for genre in genres if genre.has_votes]
    view: View = next((name for name in VIEWS if name == request.GET.get("view")), "position")
    step = number_in(request, "lambda", LAMBDAS.index(5), 0, len(LAMBDAS) - 1)
    context: dict[str, Any] = {"study": study, "views": VIEWS, "view": view, "voted": voted}
    context |= {"step": step, "last_step": len(LAMBDAS) - 1, "lam": LAMBDAS[step]}
    context |= {"filter": shown, "group": shown.group and shown.group.name}
    context |= {"cautions": shown.cautions}
    if "overlay" in request.GET and voted:
        context["overlay"] = genres_figure(view, *voted)
        context["overlaid"] = " ".join(str(genre.id) for genre in voted)
    else:
        context["panels"] = dov_panels(genres, view)
    tables = {}
    if voted:
        focus = next((g for g in voted if str(g.id) == request.GET.get("genre")), voted[0])
        position = number_in(request, "position", 1, 1, len(focus.tallies.voted().dov)) - 1
        tenth = number_in(request, "tenth", 1, 1, len(TENTHS))
        context |= {"focus": focus, "number": position + 1, "tenths": TENTHS, "tenth": tenth}
        context |= _close_up(focus, view, position, tenth) | _draws(focus, LAMBDAS[step], position)
        tables["differences"] = _differences(voted, focus, view)
    return respond(request, "results/dov.html", context | tables, tables)


def _close_up(genre: GenreResult, view: View, position: int, tenth: int) -> dict[str, Any]:
    """List the sentences at a position, or in the relative view, those that reach into a tenth."""
    tallies = genre.tallies
    owners = np.arange(genre.texts).repeat(tallies.lengths)
    positions, lengths = tallies.positions, tallies.lengths[owners]
    if view == "relative":
        wanted = (10 * positions < tenth * lengths) & (10 * (positions + 1) > (tenth - 1) * lengths)
    else:
        wanted = positions == position
    places = np.flatnonzero(wanted & (tallies.ballots[owners] > 0))
    best = places[np.argsort(-tallies.votes[places], kind="stable")[:MAX_SENTENCES]]
    votes = {(genre.text_ids[owners[at]], int(positions[at])): tallies.votes[at] for at in best}
    listed = defaultdict(list)
    for text_id, place in votes:
        listed[place].append(text_id)
    chosen = reduce(or_, (Q(position=place, text__in=ids) for place, ids in listed.items()))
    rows = Sentence.objects.filter(chosen).values_list(
        "pk", "text", "position", "text__language", "content"
    )
    found = {
        (text, at): Quoted(pk, text, at + 1, language, content, int(votes[text, at]))
        for pk, text, at, language, content in rows
    }
    return {"sentences": [found[key] for key in votes], "more": len(places) - len(best)}


@cached_by_votes
def _draws(genre: GenreResult, lam: int, position: int) -> dict[str, Any]:
    dov = genre.tallies.voted().dov
    return {
        "thetas": figures.theta_figure(dov, lam, genre.name),
        "histogram": figures.theta_histogram(dov, lam, position, genre.name),
    }


@cached_by_votes
def _difference(one: GenreResult, other: GenreResult, view: View) -> tuple[float, float]:
    return difference(one.tallies, other.tallies, view)


def _differences(genres: list[GenreResult], focus: GenreResult, view: View) -> Table:
    """Compare every pair of genres, or if they are many, the chosen genre with the others."""
    pairs = list(combinations(genres, 2))
    if len(pairs) > MAX_PAIRS:
        pairs = [(focus, other) for other in genres if other is not focus][:MAX_PAIRS]
    rows = []
    for one, other in pairs:
        distance, p = _difference(one, other, view)
        verdict = _("more than chance") if p < 0.05 else _("could be chance")
        rows.append([f"{one.name} – {other.name}", f"{distance:.2f}", f"{p:.3g}", verdict])
    distances = {
        "position": _(
            "Distance is the share of votes that would have to move to make two genres alike. "
            "Choose relative position to leave out differences of length."
        ),
        "relative": _(
            "Distance is the share of votes that would have to move to another tenth of the text "
            "to make two genres alike."
        ),
        "rate": _(
            "Distance is the mean gap between two genres' chances of a pick, over the positions "
            "that both reach."
        ),
    }
    p_note = _(
        "p is how often dealing their texts out at random gave as much; it is not corrected for "
        "the number of pairs."
    )
    question = _("Do the genres differ?")
    return Table(
        f"{question} {_(VIEWS[view])}",
        [_("Genres"), _("Distance"), "p", _("Verdict")],
        rows,
        [f"{distances[view]} {p_note}"],
        cautions=[_("View") + f": {_(VIEWS[view])}."],
    )
