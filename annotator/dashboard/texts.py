"""A study's texts, and their stored rankings."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.errors import RefusalError
from annotator.models import LIVE_METHODS, Ballot, Job, Study, Text
from summarizer.methods.lead import Lead


@dataclass(frozen=True)
class RankingResult:
    scores: list[float] | None
    current: bool
    posterior: dict[str, list[float]] | None = None
    weights: list[float] | None = None


def listed_texts(study: Study) -> QuerySet[Any]:
    counted = Count("ballots", filter=Q(ballots__state=Ballot.State.COUNTED))
    return study.texts.annotate(ballot_count=counted).order_by("number")


def text_in(study: Study, text_id: int) -> Text:
    return get_object_or_404(study.texts.select_related("genre"), pk=text_id)


def ranking_of(text: Text, method: str) -> RankingResult:
    if method == "lead":
        return RankingResult(Lead.by_length(text.length).tolist(), current=True)
    if method not in LIVE_METHODS:
        raise RefusalError(f"The live methods are {', '.join([*LIVE_METHODS, 'lead'])}.")
    ranking = text.rankings.filter(method=method).first()
    if ranking is None:
        return RankingResult(None, current=False)
    current = ranking.revision == text.genre.revision
    return RankingResult(ranking.scores, current, ranking.posterior, ranking.weights)


def training_error(text: Text) -> str:
    failed = Job.objects.filter(genre=text.genre_id, fold=text.fold).exclude(error="").first()
    return failed.error if failed else ""
