"""The page of the distribution of votes."""

from functools import reduce
from itertools import combinations
from operator import or_
from typing import Any

import numpy as np
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from annotator.models import Sentence, Study
from annotator.pages.live import live_page, number_in, respond
from annotator.results.filtering import filter_in
from annotator.results.genres import GenreResult, dov_panels, genre_results
from summarizer import Table, figures
from summarizer.figures import VIEWS
from summarizer.votes import View, difference

# The slider's stops, about evenly spread on a logarithmic scale.
LAMBDAS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
TENTHS = {n: f"{10 * n - 10}–{10 * n}%" for n in range(1, 11)}
MAX_PAIRS = 15
MAX_SENTENCES = 100


@live_page
def dov_page(request: HttpRequest, study: Study) -> HttpResponse:
    shown = filter_in(request, study)
    genres = genre_results(study, shown.group)
    voted = [genre for genre in genres if genre.has_votes]
    view: View = next((name for name in VIEWS if name == request.GET.get("view")), "position")
    step = number_in(request, "lambda", LAMBDAS.index(5), 0, len(LAMBDAS) - 1)
    context: dict[str, Any] = {"study": study, "views": VIEWS, "view": view, "voted": voted}
    context |= {"step": step, "last_step": len(LAMBDAS) - 1, "lam": LAMBDAS[step]}
    context |= {"filter": shown, "cautions": shown.cautions}
    if "overlay" in request.GET and voted:
        context["overlay"] = figures.dov_figure({g.name: g.tallies for g in voted}, view)
        context["overlaid"] = " ".join(str(genre.id) for genre in voted)
    else:
        context["panels"] = dov_panels(genres, view)
    tables = {}
    if voted:
        focus = next((g for g in voted if str(g.id) == request.GET.get("genre")), voted[0])
        context |= _close_up(request, focus, view, LAMBDAS[step])
        tables["differences"] = _differences(voted, focus, view)
    return respond(request, "results/dov.html", context | tables, tables)


def _close_up(request: HttpRequest, genre: GenreResult, view: View, lam: int) -> dict[str, Any]:
    """List the sentences at a position, or in the relative view, those that reach into a tenth."""
    tallies, dov = genre.tallies, genre.tallies.voted().dov
    position = number_in(request, "position", 1, 1, len(dov)) - 1
    tenth = number_in(request, "tenth", 1, 1, len(TENTHS))
    owners = np.arange(genre.texts).repeat(tallies.lengths)
    positions, lengths = tallies.positions, tallies.lengths[owners]
    if view == "relative":
        wanted = (10 * positions < tenth * lengths) & (10 * (positions + 1) > (tenth - 1) * lengths)
    else:
        wanted = positions == position
    places = np.flatnonzero(wanted & (tallies.ballots[owners] > 0))
    best = places[np.argsort(-tallies.votes[places], kind="stable")[:MAX_SENTENCES]]
    votes = {(genre.text_ids[owners[at]], int(positions[at])): tallies.votes[at] for at in best}
    found = Sentence.objects.filter(reduce(or_, (Q(text=t, position=p) for t, p in votes)))
    sentences = {(s.text_id, s.position): s for s in found.select_related("text")}
    return {
        "focus": genre,
        "number": position + 1,
        "tenths": TENTHS,
        "tenth": tenth,
        "thetas": figures.theta_figure(dov, lam, genre.name),
        "histogram": figures.theta_histogram(dov, lam, position, genre.name),
        "sentences": [(sentences[key], int(count)) for key, count in votes.items()],
        "more": len(places) - len(best),
    }


def _differences(genres: list[GenreResult], focus: GenreResult, view: View) -> Table:
    """Compare every pair of genres, or if they are many, the chosen genre with the others."""
    pairs = list(combinations(genres, 2))
    if len(pairs) > MAX_PAIRS:
        pairs = [(focus, other) for other in genres if other is not focus][:MAX_PAIRS]
    rows = []
    for one, other in pairs:
        distance, p = difference(one.tallies, other.tallies, view)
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
