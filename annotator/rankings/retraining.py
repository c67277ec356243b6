"""Rebuilding the rankings of a genre, each fold's from the ballots on the others."""

import math
from typing import Any

from tqdm import tqdm

import summarizer
from annotator.db import sql
from annotator.db.transactions import batches, snapshot, writing
from annotator.models import Changes, Genre, Job, Ranking, Study, Text
from annotator.models.corpus import load_texts
from annotator.models.fields import JSONText
from annotator.rankings.jobs import SEED, current_revisions, plan
from summarizer import evaluation
from summarizer.methods import METHODS, Prediction
from summarizer.votes import vote_counts

# A text may have been edited, moved or deleted since it was read.
STORE = """
    INSERT INTO annotator_ranking AS stored
        (text_id, method, version, revision, scores, weights, prior_weight, coverage)
    SELECT id, %s, %s, %s, %s, %s, CAST(%s AS FLOAT), CAST(%s AS FLOAT) FROM annotator_text
    WHERE id = %s AND version = %s AND genre_id = %s AND fold = %s AND NOT staged AND NOT retired
    ON CONFLICT (text_id, method) DO UPDATE SET
        version = excluded.version, revision = excluded.revision, scores = excluded.scores,
        weights = excluded.weights, prior_weight = excluded.prior_weight,
        coverage = excluded.coverage
    WHERE (stored.version, stored.revision) < (excluded.version, excluded.revision)
"""


def retrain(job: Job) -> Changes:
    """Score each text of the job's genre with a model that never saw its fold."""
    with snapshot():
        revision = Genre.objects.get(pk=job.genre_id).revision
        loaded = list(load_texts(Text.objects.filter(genre=job.genre_id)))
    stamp = {"version": METHODS[job.method].version, "revision": revision}
    rows, texts = [row for row, _text in loaded], [text for _row, text in loaded]
    predictions = evaluation.predict_live(texts, [row.fold for row in rows], job.method, seed=SEED)
    for batch in batches(predictions, 100):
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
    """Save rankings of one study's texts, except where a later one is already there.

    Voters wait while the worker has the lock, so the rows are made ready first.
    """
    as_json, rows = JSONText().get_prep_value, []
    for ranking in rankings:
        stamp, text = (ranking.method, ranking.version, ranking.revision), ranking.text
        lists = as_json(ranking.scores), as_json(ranking.weights)
        identity = text.pk, text.version, text.genre_id, text.fold
        rows.append((*stamp, *lists, ranking.prior_weight, ranking.coverage, *identity))
    with writing(rankings[0].text.study_id):
        sql.run_many(STORE, rows)
