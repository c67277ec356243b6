"""Rebuilding the rankings of one fold from the ballots on the others."""

import math
from itertools import zip_longest
from operator import attrgetter
from typing import Any

from django.db.models import Q
from tqdm import tqdm

import summarizer
from annotator.db.transactions import batches, snapshot, writing
from annotator.models import Changes, Genre, Job, Ranking, Study, Text
from annotator.models.corpus import load_texts
from annotator.rankings.jobs import DRAWS, SEED, current_revisions, plan
from summarizer import evaluation
from summarizer.methods import METHODS, Prediction
from summarizer.votes import vote_counts

IDENTITY = ("pk", "version", "genre_id", "fold")  # of the text that a ranking was made for


def retrain(job: Job) -> Changes:
    """Score the job's fold with a model that never saw it."""
    with snapshot():
        revision = Genre.objects.get(pk=job.genre_id).revision
        genre = Text.objects.filter(genre=job.genre_id)
        held_out = dict(load_texts(genre.filter(fold=job.fold)))
        voted = genre.exclude(fold=job.fold).filter(taken__gt=0)
        texts = (dict(load_texts(voted)) if held_out else {}) | held_out
    stamp = {"version": METHODS[job.method].version, "revision": revision}
    if held_out:
        folds = [row.fold for row in texts]
        fit = evaluation.CrossFit(list(texts.values()), folds, job.method, seed=SEED, draws=DRAWS)
        predictions = fit.predict(job.fold) or []
        store(
            [
                Ranking(text=row, method=job.method, **stamp, **_fields(text, prediction))
                for (row, text), prediction in zip_longest(held_out.items(), predictions)
            ]
        )
    return {**stamp, "due_since": None}


def catch_up(study: Study) -> dict[str, int]:
    """Retrain in this process, as a command cannot count on a worker. Return the revisions met."""
    revisions = current_revisions(study)
    plan()
    stale = list(Job.pending().filter(genre__study=study).exclude(fold=Job.WHOLE))
    for job in tqdm(stale, "Ranking", unit=" folds", delay=1, leave=False):
        changes = retrain(job)  # a worker may be at it too; the later revision wins
        with writing():
            Job.pending().filter(pk=job.pk).update(**changes, error="", attempts=0)
    return revisions


def _fields(text: summarizer.Text, prediction: Prediction | None) -> dict[str, Any]:
    if prediction is None:
        return {}
    scores, posterior, weights = prediction
    fields: dict[str, Any] = {"scores": scores.tolist()}
    if posterior is not None:
        fields["posterior"] = {name: part.tolist() for name, part in posterior._asdict().items()}
    if weights is not None:
        fields["weights"] = weights.round(3).tolist()
    if (votes := vote_counts(text)).any():
        picks = math.ceil(votes.sum() / len(text.ballots))
        fields["coverage"] = evaluation.vote_coverage(scores, votes, picks)
    return fields


def store(rankings: list[Ranking]) -> None:
    """Save one method's rankings of one revision, except where a later one is already there."""
    first = rankings[0]
    later = Q(version__gt=first.version) | Q(version=first.version, revision__gte=first.revision)
    for batch in batches(rankings, 200):
        texts = Text.objects.filter(pk__in=[ranking.text_id for ranking in batch])
        settled = Ranking.objects.filter(later, text__in=texts, method=first.method)
        with writing():  # a text may also have been edited, moved or deleted since it was read
            unsettled = texts.exclude(pk__in=settled.values("text"))
            wanted = set(unsettled.values_list(*IDENTITY))
            Ranking.objects.bulk_create(
                [ranking for ranking in batch if attrgetter(*IDENTITY)(ranking.text) in wanted],
                update_conflicts=True,
                unique_fields=["text", "method"],
                update_fields=["version", "revision", "scores", "posterior", "weights", "coverage"],
            )
