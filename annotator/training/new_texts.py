"""Scoring a researcher's own text with a model of a whole genre."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from summarizer.unseen import score_unseen, wording_of

import summarizer
from annotator.models import Task
from annotator.studies.corpus import load_texts
from annotator.training.rankings import DRAWS, SEED
from annotator.transactions import snapshot
from summarizer.corpus.records import text_from_record
from summarizer.methods import Model, Scores


@dataclass(frozen=True)
class Trained:
    texts: list[summarizer.Text]
    method: str

    @cached_property
    def model(self) -> Model:
        return summarizer.train(self.texts, self.method, seed=SEED, draws=DRAWS)

    @cached_property
    def wordings(self) -> set[str]:
        return set(map(wording_of, self.texts))

    def score(self, text: summarizer.Text) -> Scores:
        if wording_of(text) in self.wordings:  # the cached model has seen its votes
            return score_unseen([text], self.texts, self.method, seed=SEED, draws=DRAWS)[0]
        return self.model.score(text)


@lru_cache(maxsize=4)
def _latest(study_key: str, genre_id: int, method: str) -> dict[int, Trained]:
    """Return the place of a genre's last model, by revision. A large genre's takes much memory."""
    return {}


def summarize(task: Task) -> dict[str, Any]:
    method = task.request["method"]
    with snapshot():
        genre = task.study.genres.get(name=task.request["genre"])
        latest = _latest(task.study.key, genre.pk, method)
        if genre.revision not in latest:
            latest.clear()
            latest[genre.revision] = Trained([t for _, t in load_texts(genre.texts.all())], method)
    scores = latest[genre.revision].score(text_from_record(task.request["text"]))
    return {"result": {"scores": scores.tolist()}}
