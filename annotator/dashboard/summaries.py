"""One text's sentences with their votes and scores, and the summaries that these give."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

import summarizer
from annotator.dashboard.texts import RankingResult
from summarizer import DEFAULT_RATE, Rate, rank, select
from summarizer.language import sentence_gap
from summarizer.votes import vote_counts

DEFAULT_PERCENT = round(100 * DEFAULT_RATE)


@dataclass(frozen=True)
class SentenceResult:
    number: int  # from 1
    content: str
    votes: int
    share: float  # of the text's ballots
    mc: float | None
    crowd: float | None
    mean: float | None  # with `low` and `high`, crowd's posterior
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Summary:
    key: str
    title: str
    note: str
    sentences: list[SentenceResult]


def sentence_results(
    text: summarizer.Text, mc: RankingResult, crowd: RankingResult
) -> list[SentenceResult]:
    columns = {"mc": mc.scores, "crowd": crowd.scores, "mean": None, "low": None, "high": None}
    columns |= crowd.posterior or {}
    votes = vote_counts(text).tolist()
    return [
        SentenceResult(
            number=position + 1,
            content=content,
            votes=votes[position],
            share=votes[position] / max(len(text.ballots), 1),
            **{name: values[position] if values else None for name, values in columns.items()},
        )
        for position, content in enumerate(text.sentences)
    ]


def shaded(
    text: summarizer.Text, scores: list[float], votes: list[int] | None = None
) -> dict[str, Any]:
    """Lay a text out in paragraphs, each sentence with its score as a share of the best."""
    best, counts = max(scores) or 1, votes or [0] * len(scores)
    sentences = (
        {"number": n, "content": content, "strength": f"{score / best:.2f}", "votes": count}
        for n, (content, score, count) in enumerate(
            zip(text.sentences, scores, counts, strict=True), 1
        )
    )
    return {
        "language": text.language,
        "gap": sentence_gap(text.language),
        "paragraphs": [list(islice(sentences, len(paragraph))) for paragraph in text.paragraphs],
    }


def ranked(sentences: list[SentenceResult]) -> list[SentenceResult]:
    return [sentences[position] for position in rank(map(_best_estimate, sentences))]


def summaries(sentences: list[SentenceResult], rate: Rate) -> list[Summary]:
    """Return the class's summary, each model's and the best estimate's."""

    def best(scores: list[float]) -> list[SentenceResult]:
        return [sentences[position] for position in select(scores, rate=rate)]

    lead = _("Too few votes to learn from yet, so this is the lead: the text's opening sentences.")
    blind = _("Predicted from the other texts of this genre, without this text's votes.")
    first, has_votes = sentences[0], any(sentence.votes for sentence in sentences)
    by_votes = _("The sentences with the most votes.")
    both = _("crowd's prediction, updated with this text's own ballots.")
    return [
        Summary(
            "class",
            _("What the class picked"),
            by_votes if has_votes else _("Nobody has voted on this text yet."),
            [sentence for sentence in best([s.votes for s in sentences]) if sentence.votes],
        ),
        Summary(
            "mc",
            _("Nomoto's model (mc)"),
            lead if first.mc is None else blind,
            best([sentence.mc or 0 for sentence in sentences]),
        ),
        Summary(
            "crowd",
            _("Our model (crowd)"),
            lead if first.crowd is None else blind,
            best([sentence.crowd or 0 for sentence in sentences]),
        ),
        Summary(
            "estimate",
            _("Best estimate"),
            both if first.mean is not None else by_votes if has_votes else lead,
            best(list(map(_best_estimate, sentences))),
        ),
    ]


def _best_estimate(sentence: SentenceResult) -> float:
    """Until there is a model, the votes are the best guide. Ties go to the earlier sentence."""
    return sentence.share if sentence.mean is None else sentence.mean
