"""One text's page."""

from fractions import Fraction
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import summarizer
from annotator.dashboard import texts
from annotator.dashboard.listing import figure_or_blank
from annotator.dashboard.live import live_page, number_in, respond
from annotator.dashboard.summaries import (
    DEFAULT_PERCENT,
    SentenceResult,
    ranked,
    sentence_results,
    shaded,
    summaries,
)
from annotator.models import Study
from annotator.studies.corpus import load_texts
from summarizer import Table
from summarizer.figures import grid_figure
from summarizer.language.endings import Ending
from summarizer.methods import METHODS, UNTRAINED
from summarizer.methods.nomoto.features import NAMES, Features
from summarizer.votes import agreement

SHADES = {
    "share": gettext_lazy("Votes"),
    "mean": gettext_lazy("Best estimate"),
    **{method: method for method in ("crowd", "mc", *UNTRAINED)},
}


@live_page
def text_page(request: HttpRequest, study: Study, text_id: int) -> HttpResponse:
    if not (found := list(load_texts(study.texts.filter(pk=text_id)))):
        raise Http404
    ((row, text),) = found
    percent = number_in(request, "rate", DEFAULT_PERCENT, 1, 100)
    mc, crowd = texts.ranking_of(row, "mc"), texts.ranking_of(row, "crowd")
    sentences = sentence_results(text, mc, crowd)
    shade = request.GET["shade"] if request.GET.get("shade") in SHADES else "share"
    if shade in UNTRAINED:
        strengths = summarizer.train([], shade).score(text).tolist()
    else:
        strengths = [getattr(sentence, shade) or 0 for sentence in sentences]
    context = {
        "study": study,
        "text": row,
        "ballots": len(text.ballots),
        "agreement": agreement([text]),
        "current": mc.current and crowd.current,
        "error": texts.training_error(row),
        "percent": percent,
        "summaries": summaries(sentences, Fraction(percent, 100)),
        "shades": SHADES,
        "shade": shade,
        "other_methods": [method for method in METHODS if method not in SHADES],
        "prose": shaded(text, strengths, [sentence.votes for sentence in sentences]),
        "grid": grid_figure(text) if text.ballots else None,
        "ranked": ranked(sentences),
    }
    if number := number_in(request, "sentence", 0, 1, len(text)):
        context |= {"chosen": sentences[number - 1], "features": _features(text, mc, number - 1)}
    return respond(request, "text", context, {"ranking": lambda: _table(row.title, sentences)})


def _features(text: summarizer.Text, mc: texts.RankingResult, position: int) -> dict[str, Any]:
    values = dict(zip(NAMES, Features([]).rows(text)[position].tolist(), strict=True))
    shown = {name: f"{value:.3g}" if value % 1 else int(value) for name, value in values.items()}
    weight = f"{mc.weights[position]:.1f}" if mc.weights else "–"
    return shown | {"Weight": weight, "EndCue": Ending(int(values["EndCue"])).label}


def _table(title: str, sentences: list[SentenceResult]) -> Table:
    header = [_("Sentence"), _("No."), _("Votes"), "mc", "crowd", _("Estimate"), "low", "high"]
    rows = [
        [
            *(s.content, str(s.number), str(s.votes)),
            *map(figure_or_blank, (s.mc, s.crowd, s.mean, s.low, s.high)),
        ]
        for s in ranked(sentences)
    ]
    return Table(title or _("Ranking"), header, rows)
