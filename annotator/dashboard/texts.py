"""A study's texts, and one text's votes and rankings."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.shortcuts import get_object_or_404

import summarizer
from annotator.errors import RefusalError
from annotator.models import LIVE_METHODS, Ballot, Job, Study, Text
from summarizer.methods.lead import Lead
from summarizer.summary import Rate, rank, select
from summarizer.votes import vote_counts


@dataclass(frozen=True)
class RankingResult:
    scores: list[float] | None
    current: bool


@dataclass(frozen=True)
class SentenceResult:
    number: int  # from 1
    content: str
    votes: int
    share: float  # of the text's ballots
    score: float | None
    rank: int  # from 1
    in_summary: bool


def listed_texts(study: Study) -> QuerySet[Any]:
    counted = Count("ballots", filter=Q(ballots__state=Ballot.State.COUNTED))
    return study.texts.select_related("genre").annotate(ballot_count=counted).order_by("number")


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
    return RankingResult(ranking.scores, current=ranking.revision == text.genre.revision)


def training_error(text: Text) -> str:
    failed = Job.objects.filter(genre=text.genre_id, fold=text.fold).exclude(error="").first()
    return failed.error if failed else ""


def sentence_results(
    text: summarizer.Text, scores: list[float] | None, rate: Rate
) -> list[SentenceResult]:
    """Describe each sentence. Without scores, the text's own order ranks them."""
    ordering = scores or Lead().score(text).tolist()
    ranks = {position: place for place, position in enumerate(rank(ordering), 1)}
    chosen = set(select(ordering, rate=rate))
    votes = vote_counts(text).tolist()
    return [
        SentenceResult(
            number=position + 1,
            content=content,
            votes=votes[position],
            share=votes[position] / max(len(text.ballots), 1),
            score=scores[position] if scores else None,
            rank=ranks[position],
            in_summary=position in chosen,
        )
        for position, content in enumerate(text.sentences)
    ]
