"""One text's page."""

from fractions import Fraction
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from annotator.models import Job, Study
from annotator.pages.live import live_page, number_in, percent_in, respond
from annotator.pages.prose import shaded
from annotator.rankings.scores import ESTIMATE, SOURCES, VOTES, ScoredText, scored_texts, title_of
from annotator.results.listing import figure_or_blank
from summarizer import Table, figures, rank
from summarizer.methods import METHODS, live_methods, sentence_features
from summarizer.votes import Tallies


class RankedSentence(NamedTuple):
    number: int  # from 1
    content: str
    votes: int
    scores: list[float | None]  # by each live method
    mean: float | None  # with `low` and `high`, the posterior
    low: float | None
    high: float | None


@live_page
def text_page(request: HttpRequest, study: Study, text_id: int) -> HttpResponse:
    if not (found := list(scored_texts(study.texts.filter(pk=text_id)))):
        raise Http404
    (scored,) = found
    row, text, percent = scored.row, scored.text, percent_in(request)
    shade = request.GET["shade"] if request.GET.get("shade") in SOURCES else VOTES
    failed = Job.objects.filter(genre=row.genre_id, fold=row.fold).exclude(error="").first()
    ranked = _ranked(scored)
    context = {
        "study": study,
        "text": row,
        "ballots": len(text.ballots),
        "agreement": Tallies.of([text]).agreement,
        "current": all(map(scored.is_current, live_methods())),
        "error": failed and failed.error,
        "percent": percent,
        "summaries": scored.summaries(Fraction(percent, 100)),
        "shades": {source: title_of(source) for source in SOURCES},
        "shade": shade,
        "live_methods": live_methods(),
        "other_methods": [method for method in METHODS if method not in SOURCES],
        "prose": shaded(text, scored.scores(shade) or [0] * len(text), scored.votes),
        "grid": figures.grid_figure(text) if text.ballots else None,
        "ranked": ranked,
    }
    if number := number_in(request, "sentence", 0, 1, len(text)):
        context |= {"chosen": {"number": number}, "features": _features(scored, number - 1)}
    tables = {"ranking": lambda: _table(row.title, ranked)}
    return respond(request, "results/text.html", context, tables)


def _ranked(scored: ScoredText) -> list[RankedSentence]:
    sentences = scored.text.sentences
    blank: list[Any] = [None] * len(sentences)
    columns = [scored.scores(method) or blank for method in live_methods()]
    posterior = [(scored.posterior or {}).get(name, blank) for name in ("mean", "low", "high")]
    return [
        RankedSentence(
            at + 1,
            sentences[at],
            scored.votes[at],
            [column[at] for column in columns],
            *(part[at] for part in posterior),
        )
        for at in rank(scored.scores(ESTIMATE) or [])
    ]


def _features(scored: ScoredText, position: int) -> dict[str, Any]:
    shown = {
        name: value if isinstance(value, str) else f"{value:.3g}" if value % 1 else int(value)
        for name, value in sentence_features(scored.text, position).items()
    }
    weights = next((r.weights for r in scored.rankings.values() if r.weights), None)
    return shown | {"Weight": f"{weights[position]:.1f}" if weights else "–"}


def _table(title: str, ranked: list[RankedSentence]) -> Table:
    header = [_("Sentence"), _("No."), _("Votes"), *live_methods(), _("Estimate"), "low", "high"]
    rows = [
        [
            *(s.content, str(s.number), str(s.votes)),
            *map(figure_or_blank, (*s.scores, s.mean, s.low, s.high)),
        ]
        for s in ranked
    ]
    return Table(title or _("Ranking"), header, rows)
