"""Rebuilding the rankings of one fold from the ballots on the others."""

import math
from typing import Any

import summarizer
from annotator.models import Genre, Job, Ranking, Text
from annotator.studies.corpus import load_texts
from annotator.transactions import batches, snapshot, writing
from summarizer.evaluation import vote_coverage
from summarizer.methods import Scores
from summarizer.methods.crowd import CrowdModel
from summarizer.methods.nomoto.features import WEIGHT
from summarizer.methods.nomoto.trees import TreeModel
from summarizer.votes import vote_counts

DRAWS = 1000
SEED = 0


def rebuild(job: Job) -> int:
    """Score the job's fold with a model that never saw it. Return the revision that was read."""
    with snapshot():
        revision = Genre.objects.get(pk=job.genre_id).revision
        texts = Text.objects.filter(genre=job.genre_id)
        held_out = dict(load_texts(texts.filter(fold=job.fold)))
        others = texts.exclude(fold=job.fold).filter(taken__gt=0) if held_out else texts.none()
        training = [text for _, text in load_texts(others)]
    results = _score(job.method, training, list(held_out.values()))
    store(
        [
            Ranking(text=row, method=job.method, revision=revision, **result)
            for row, result in zip(held_out, results, strict=True)
        ]
    )
    return revision


def _score(
    method: str, training: list[summarizer.Text], texts: list[summarizer.Text]
) -> list[dict[str, Any]]:
    """Return the fields of each text's ranking, which are none if nothing could be learnt."""
    try:
        model = summarizer.train(training, method, seed=SEED, draws=DRAWS)
    except summarizer.NothingToLearnError:
        return [{}] * len(texts)
    if model.ranks_nothing:
        return [{}] * len(texts)
    results: list[dict[str, Any]] = []
    for text, scores in zip(texts, model.score_all(texts), strict=True):
        results.append({"scores": scores.tolist(), "coverage": _coverage(text, scores)})
        if isinstance(model, TreeModel):
            results[-1]["weights"] = model.table.features.rows(text)[:, WEIGHT].round(3).tolist()
        if isinstance(model, CrowdModel):
            posterior = model.update(text, scores)._asdict()
            results[-1]["posterior"] = {name: found.tolist() for name, found in posterior.items()}
    return results


def _coverage(text: summarizer.Text, scores: Scores) -> float | None:
    votes = vote_counts(text)
    if not votes.any():
        return None
    return vote_coverage(scores, votes, math.ceil(votes.sum() / len(text.ballots)))


def store(rankings: list[Ranking]) -> None:
    """Save one method's rankings of one revision, except where a later one is already there."""
    for batch in batches(rankings, 200):
        texts = Text.objects.filter(pk__in=[ranking.text_id for ranking in batch])
        later = Ranking.objects.filter(
            text__in=texts, method=batch[0].method, revision__gte=batch[0].revision
        )
        with writing():  # a text may also have been edited or deleted since it was read
            wanted = set(texts.exclude(pk__in=later.values("text")).values_list("pk", "version"))
            Ranking.objects.bulk_create(
                [ranking for ranking in batch if (ranking.text_id, ranking.text.version) in wanted],
                update_conflicts=True,
                unique_fields=["text", "method"],
                update_fields=["revision", "scores", "posterior", "weights", "coverage"],
            )
