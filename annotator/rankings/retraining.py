"""Rebuilding the rankings of a genre, each fold's from the ballots on the others."""

import math
from operator import attrgetter
from typing import Any

from django.db.models import Q
from tqdm import tqdm

import summarizer
from annotator.db.transactions import batches, snapshot, writing
from annotator.models import Changes, Genre, Job, Ranking, Study, Text
from annotator.models.corpus import load_texts
from annotator.rankings.jobs import SEED, current_revisions, plan
from summarizer import evaluation
from summarizer.methods import METHODS, Prediction
from summarizer.votes import vote_counts

IDENTITY = ("pk", "version", "genre_id", "fold")  # of the text that a ranking was made for


def retrain(job: Job) -> Changes:
    """Score each text of the job's genre with a model that never saw its fold."""
    with snapshot():
        revision = Genre.objects.get(pk=job.genre_id).revision
        loaded = list(load_texts(Text.objects.filter(genre=job.genre_id)))
    stamp = {"version": METHODS[job.method].version, "revision": revision}
    rows, texts = [row for row, _text in loaded], [text for _row, text in loaded]
    predictions = evaluation.predict_live(texts, [row.fold for row in rows], job.method, seed=SEED)
    for batch in batches(predictions, 25):
        store(
            [
                Ranking(text=rows[at], method=job.method, **stamp, **_fields(texts[at], prediction))
                for at, prediction in batch
            ]
        )
    return {**stamp, "due_since": None}


def catch_up(study: Study) -> dict[str, int]:
    """Retrain in this process, as a command cannot count on a worker. Return the revisions met."""
    revisions = current_revisions(study)
    plan()
    stale = list(Job.stale_rankings().filter(genre__study=study))
    for job in tqdm(stale, "Ranking", unit=" jobs", delay=1, leave=False):
        changes = retrain(job)  # a worker may be at it too; the later revision wins
        with writing(study.pk):
            Job.pending().filter(pk=job.pk).update(**changes, error="", attempts=0)
    return revisions


def _fields(text: summarizer.Text, prediction: Prediction | None) -> dict[str, Any]:
    if prediction is None:
        return {}
    scores, prior_weight, weights = prediction
    fields: dict[str, Any] = {"scores": scores.tolist(), "prior_weight": prior_weight}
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
    texts = Text.objects.filter(pk__in=[ranking.text_id for ranking in rankings])
    settled = Ranking.objects.filter(later, text__in=texts, method=first.method)
    with writing(first.text.study_id):  # a text may have been edited, moved or deleted since
        unsettled = texts.exclude(pk__in=settled.values("text"))
        wanted = set(unsettled.values_list(*IDENTITY))
        Ranking.objects.bulk_create(
            [ranking for ranking in rankings if attrgetter(*IDENTITY)(ranking.text) in wanted],
            update_conflicts=True,
            unique_fields=["text", "method"],
            update_fields=["version", "revision", "scores", "prior_weight", "weights", "coverage"],
        )
