"""One text's page."""

from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from annotator.experiments.systems import outside_summaries
from annotator.models import Job, Reference, Study
from annotator.pages.live import live_page, number_in, percent_in, respond
from annotator.pages.prose import shaded
from annotator.rankings.scores import (
    ESTIMATE,
    SOURCES,
    VOTES,
    ScoredText,
    Summary,
    scored_texts,
    title_of,
)
from annotator.results.filtering import filter_in, with_votes_of
from annotator.results.listing import figure_or_blank
from summarizer import Table, figures, rank
from summarizer.methods import METHODS, live_methods, sentence_features
from summarizer.votes import Tallies

RANKED_A_PAGE = 200
ESTIMATE_NOTE = gettext_noop(
    "The estimate is the share of all readers who would pick a sentence, with its interval (90%). "
    "It joins crowd's prediction with this text's own ballots."
)
# What each of Nomoto's features means, and the format of its value.
FEATURES = {
    "Pos": (gettext_lazy("Sentences before it"), ".0f"),
    "LocSen": (gettext_lazy("How far into the text"), ".0%"),
    "LocPar": (gettext_lazy("Share of the paragraphs before its own"), ".0%"),
    "LocWithinPar": (gettext_lazy("How far into its paragraph"), ".0%"),
    "LenText": (gettext_lazy("Sentences in the text"), ".0f"),
    "LenSen": (gettext_lazy("Characters in the sentence"), ".0f"),
    "Weight": (gettext_lazy("Its words, weighted by their rarity in other texts"), ".1f"),
    "EndCue": (gettext_lazy("How it ends"), ""),
}


class RankedSentence(NamedTuple):
    number: str  # from 1
    content: str
    votes: int
    scores: list[float | None]  # by each live method
    mean: float | None  # with `low` and `high`, the posterior
    low: float | None
    high: float | None


@live_page
def text_page(request: HttpRequest, study: Study, text_id: int) -> HttpResponse:
    if not (found := list(scored_texts(study.all_texts.filter(pk=text_id)))):
        raise Http404
    shown = filter_in(request, study)
    scored = with_votes_of(shown.group, found[0])
    row, text, percent = scored.row, scored.text, percent_in(request)
    if row.retired:  # nothing keeps its rankings up to date, so only its votes are shown
        scored = replace(scored, rankings={})
    sources = [VOTES] if row.retired else SOURCES
    shade = request.GET["shade"] if request.GET.get("shade") in sources else VOTES
    summaries = [s for s in scored.summaries(Fraction(percent, 100)) if s.source in sources]
    unlearnt = _unlearnt(scored, summaries)
    reference = Reference.objects.filter(text=row).first() or Reference()
    if reference.positions:
        summaries.append(_reference_summary(reference, text.sentences))
    retired = [_("This text is retired, so it counts in no result.")] if row.retired else []
    failed = Job.stale_rankings().filter(genre=row.genre_id).exclude(error="").first()
    ranked = _ranked(scored)
    context = {
        "study": study,
        "text": row,
        "filter": shown,
        "cautions": [*retired, *shown.cautions],
        "has_reference": bool(reference.positions),
        "ballots": len(text.ballots),
        "agreement": Tallies.of([text]).agreement,
        "current": all(map(scored.is_current, live_methods())),
        "error": failed and failed.error,
        "percent": percent,
        "summaries": summaries,
        "reading": next((s for s in summaries if s.source == request.GET.get("summary")), None),
        "shades": {source: title_of(source) for source in sources},
        "shade": shade,
        "unlearnt": unlearnt,
        "live_methods": live_methods(),
        "other_methods": [method for method in METHODS if method not in SOURCES],
        "prose": shaded(
            text,
            scored.scores(shade) or [0] * len(text),
            votes=[str(votes or "") for votes in scored.votes],
            marks=_marks(summaries, len(text)),
            note=[reference.notes.get(str(at)) for at in range(len(text))],
        ),
        "grid": figures.grid_figure(text) if text.ballots else None,
        "outside": outside_summaries(row, text, Fraction(percent, 100)),
        "ranked": Paginator(ranked, RANKED_A_PAGE).get_page(request.GET.get("page")),
        "estimate_note": _(ESTIMATE_NOTE),
    }
    if number := number_in(request, "sentence", 0, 1, len(text)):
        context |= {"chosen": str(number), "features": _features(scored, number - 1)}
    tables = {"ranking": lambda: _table(scored, ranked)}
    return respond(request, "results/text.html", context, tables)


def _reference_summary(reference: Reference, sentences: list[str]) -> Summary:
    picked = [(position + 1, sentences[position]) for position in reference.positions]
    note = _("The teacher's own answer, whatever the rate. It is never a vote.")
    return Summary("reference", _("Reference"), note, picked)


def _marks(summaries: list[Summary], length: int) -> list[list[tuple[str, str]]]:
    """Return for each sentence the summaries that hold it, by their place from 1 and title."""
    marks: list[list[tuple[str, str]]] = [[] for _sentence in range(length)]
    for place, summary in enumerate(summaries, 1):
        for number, _content in summary.sentences:
            marks[number - 1].append((str(place), summary.title))
    return marks


def _unlearnt(scored: ScoredText, summaries: list[Summary]) -> list[Summary]:
    """Return the summaries that have neither votes nor a model behind them."""
    return [summary for summary in summaries if not any(scored.scores(summary.source) or ())]


def _ranked(scored: ScoredText) -> list[RankedSentence]:
    sentences = scored.text.sentences
    blank: list[Any] = [None] * len(sentences)
    columns = [scored.scores(method) or blank for method in live_methods()]
    posterior = [(scored.posterior or {}).get(name, blank) for name in ("mean", "low", "high")]
    return [
        RankedSentence(
            str(at + 1),
            sentences[at],
            scored.votes[at],
            [column[at] for column in columns],
            *(part[at] for part in posterior),
        )
        for at in rank(scored.scores(ESTIMATE) or [])
    ]


def _features(scored: ScoredText, position: int) -> list[tuple[str, object, str]]:
    """Return each feature's name, meaning and value."""
    weights = next((r.weights for r in scored.rankings.values() if r.weights), None)
    values = sentence_features(scored.text, position) | {"Weight": weights and weights[position]}
    return [
        (name, meaning, "–" if values[name] is None else format(values[name], style))
        for name, (meaning, style) in FEATURES.items()
    ]


def _table(scored: ScoredText, ranked: list[RankedSentence]) -> Table:
    header = [_("Sentence"), _("No."), _("Votes"), *live_methods(), _("Estimate"), "low", "high"]
    rows = [
        [
            *(s.content, s.number, str(s.votes)),
            *map(figure_or_blank, (*s.scores, s.mean, s.low, s.high)),
        ]
        for s in ranked
    ]
    is_stale = not scored.row.retired and not all(map(scored.is_current, live_methods()))
    return Table(
        str(scored.row),
        header,
        rows,
        cautions=[_("Not trained yet on the latest votes.")] if is_stale else [],
        legend=[_(ESTIMATE_NOTE)],
    )
