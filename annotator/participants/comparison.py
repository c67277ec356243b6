"""The page that compares groups, or the values of any other attribute."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import and_
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

import summarizer
from annotator.accounts.access import study_view
from annotator.db.transactions import snapshot
from annotator.models import Ranking, Study, Text
from annotator.models.attributes import comparable
from annotator.models.corpus import load_whole_texts
from annotator.pages.live import respond
from summarizer.evaluation import attribute_names, compare_groups, groups_table, split_by
from summarizer.figures import VIEWS, Figure, dov_figure
from summarizer.votes import View

SHOWN_VIEWS: tuple[View, ...] = ("relative", "position")
WORK = 20_000_000  # ballots times permutations, which take a few seconds


@study_view
@require_safe
def comparison_page(request: HttpRequest, study: Study) -> HttpResponse:
    """The page is not live, since the tests take too long to repeat with every ballot."""
    with snapshot():
        genres = list(study.genres.filter(texts__in=study.texts.all()).distinct().order_by("pk"))
        genre = next((g for g in genres if str(g.pk) == request.GET.get("genre")), None)
        rows = study.texts.filter(genre=genre) if genre else study.texts.all()
        texts = comparable(study, (text for _row, text in load_whole_texts(rows)))
        models = _held_out_scores(rows)
    names = attribute_names(texts)
    by = next((name for name in names if name == request.GET.get("by")), names[0] if names else "")
    view = next((name for name in SHOWN_VIEWS if name == request.GET.get("view")), SHOWN_VIEWS[0])
    context: dict[str, Any] = {"study": study, "names": names, "by": by, "view": view}
    context |= {"genres": genres, "genre": genre, "views": {v: VIEWS[v] for v in SHOWN_VIEWS}}
    groups, tables = split_by(texts, by), {}
    if len(groups) > 1:
        ballots = sum(len(text.ballots) for text in texts) * (len(groups) - 1)
        permutations = min(max(WORK // ballots, 200), 2000) - 1
        tests = compare_groups(texts, by, systems=models, view=view, permutations=permutations)
        tables["groups"] = groups_table(tests, by)
        context |= {"table": tables["groups"], "figure": _figure(groups, view)}
    return respond(request, "participants/comparison.html", context, tables)


def _held_out_scores(rows: QuerySet[Text]) -> dict[str, dict[str, Any]]:
    models: dict[str, dict[str, Any]] = defaultdict(dict)
    ranked = Ranking.objects.filter(text__in=rows, scores__isnull=False).order_by("method")
    for method, key, scores in ranked.values_list("method", "text__key", "scores"):
        models[method][key] = scores
    return models


def _figure(groups: dict[str, list[summarizer.Text]], view: View) -> Figure | None:
    """Plot each group's votes on the texts that all of them voted on."""
    shared = reduce(and_, map(_voted, groups.values()))
    curves = {name: [t for t in groups[name] if t.id in shared] for name in sorted(groups)}
    return dov_figure(curves, view) if shared else None


def _voted(texts: Sequence[summarizer.Text]) -> set[str]:
    return {text.id for text in texts if text.ballots}
