"""The page of the distribution of votes."""

from itertools import combinations
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator.models import Sentence, Study
from annotator.pages.live import live_page, number_in, respond
from annotator.results.genres import GenreResult, dov_panels, genre_results
from summarizer import Table, figures
from summarizer.votes import View, difference

VIEWS = {
    "position": gettext_lazy("Share of votes by position"),
    "relative": gettext_lazy("Share of votes by relative position"),
    "rate": gettext_lazy("Chance of a pick, among the texts that reach a position"),
}
# The slider's stops, about evenly spread on a logarithmic scale.
LAMBDAS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
MAX_PAIRS = 15
MAX_SENTENCES = 100


@live_page
def dov_page(request: HttpRequest, study: Study) -> HttpResponse:
    genres = genre_results(study)
    voted = [genre for genre in genres if genre.has_votes]
    view = cast(View, request.GET["view"] if request.GET.get("view") in VIEWS else "position")
    step = number_in(request, "lambda", LAMBDAS.index(5), 0, len(LAMBDAS) - 1)
    context: dict[str, Any] = {"study": study, "views": VIEWS, "view": view, "genres": genres}
    context |= {"step": step, "last_step": len(LAMBDAS) - 1, "lam": LAMBDAS[step]}
    if "overlay" in request.GET and voted:
        context["overlay"] = figures.dov_figure({g.name: g.tallies for g in voted}, view)
    else:
        context["panels"] = dov_panels(genres, view)
    if voted:
        focus = next((g for g in genres if str(g.id) == request.GET.get("genre")), voted[0])
        context |= _close_up(request, focus, LAMBDAS[step]) if focus.has_votes else {}
        context["differences"] = _differences(voted, focus if focus.has_votes else voted[0], view)
    return respond(
        request,
        "results/dov.html",
        context,
        {"differences": context["differences"]} if voted else {},
    )


def _close_up(request: HttpRequest, genre: GenreResult, lam: int) -> dict[str, Any]:
    dov = genre.tallies.voted().dov
    position = number_in(request, "position", 1, 1, len(dov)) - 1
    tallies = genre.tallies
    reaching = (tallies.lengths > position) & (tallies.ballots > 0)
    votes = tallies.votes[tallies.starts[reaching] + position].tolist()
    ids = [pk for pk, reaches in zip(genre.text_ids, reaching, strict=True) if reaches]
    ranked = sorted(zip(ids, votes, strict=True), key=lambda pair: -pair[1])[:MAX_SENTENCES]
    found = Sentence.objects.filter(text__in=dict(ranked), position=position).select_related("text")
    sentences = {sentence.text_id: sentence for sentence in found}
    return {
        "focus": genre,
        "number": position + 1,
        "thetas": figures.theta_figure(dov, lam),
        "histogram": figures.theta_histogram(dov, lam, position),
        "sentences": [(sentences[pk], count) for pk, count in ranked],
        "more": len(ids) - len(ranked),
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
    note = _(
        "Distance is the share of votes that would have to move to make two genres alike. p is how "
        "often dealing their texts out at random gave as much; it is not corrected for the number "
        "of pairs. Choose relative position to leave out differences of length."
    )
    return Table(_("Do the genres differ?"), [_("Genres"), _("Distance"), "p", ""], rows, [note])
