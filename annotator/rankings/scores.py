"""A text's stored rankings beside its votes, and the summaries that they give."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.utils.translation import gettext as _

import summarizer
from annotator.db.transactions import batches
from annotator.models import Ranking, Text
from annotator.models.corpus import load_texts
from summarizer import Rate, select
from summarizer.methods import METHODS, UNTRAINED, Scores, live_methods, posterior_mean, update
from summarizer.votes import Integers, vote_counts

VOTES, ESTIMATE = "votes", "estimate"
# Whatever can rank a stored text without a worker.
SOURCES = (VOTES, ESTIMATE, *(n for n, m in METHODS.items() if m.live or not m.needs_training))
# The live method whose prediction the best estimate starts from, and the default for new texts.
ESTIMATOR = next(name for name in live_methods() if METHODS[name].has_posterior)


class Summary(NamedTuple):
    source: str
    title: str
    note: str
    sentences: list[tuple[int, str]]  # each with its number, from 1


def title_of(source: str) -> str:
    titles = {VOTES: _("What the class picked"), ESTIMATE: _("Best estimate")}
    return titles.get(source) or _(METHODS[source].title or source)


@dataclass(frozen=True)
class ScoredText:
    row: Text
    text: summarizer.Text
    rankings: dict[str, Ranking]  # by method
    revision: int  # that a ranking needs to be current
    unfiltered: summarizer.Text  # with every group's ballots, which the posterior counts

    @cached_property
    def votes(self) -> list[int]:
        return list(vote_counts(self.text).tolist())

    @cached_property
    def posterior(self) -> dict[str, list[float]] | None:
        """It is computed here, so it counts every ballot however stale the prediction is."""
        if not self._evidence:
            return None
        return {name: part.tolist() for name, part in update(*self._evidence)._asdict().items()}

    @cached_property
    def _evidence(self) -> tuple[Scores, float, Integers, int] | None:
        """The prediction, its weight, the votes and the ballots, once there is a prediction."""
        ranking = self.rankings.get(ESTIMATOR)
        if not (ranking and ranking.scores and ranking.prior_weight):
            return None
        votes, ballots = vote_counts(self.unfiltered), len(self.unfiltered.ballots)
        return np.array(ranking.scores), ranking.prior_weight, votes, ballots

    def is_current(self, source: str) -> bool:
        if source not in live_methods():
            return True
        ranking, version = self.rankings.get(source), METHODS[source].version
        return bool(ranking and ranking.revision >= self.revision and ranking.version >= version)

    def scores(self, source: str) -> list[float] | None:
        """Return a number for each sentence, or None while a model has learnt nothing."""
        if source == ESTIMATE and self._evidence:
            return list(posterior_mean(*self._evidence).tolist())
        if source in (VOTES, ESTIMATE):  # until there is a model, the votes are the best guide
            return [votes / max(len(self.text.ballots), 1) for votes in self.votes]
        if METHODS[source].needs_training:
            return self.rankings[source].scores if source in self.rankings else None
        return list(summarizer.train([], source).score(self.text).tolist())

    def summary(self, source: str, rate: Rate) -> Summary:
        scores, sentences = self.scores(source), self.text.sentences
        note, stands_in = self._note(source, scores), self._needs_stand_in(source)
        picked = select(self._pretrained if stands_in else scores or [], rate=rate)
        if source == VOTES:
            picked = [position for position in picked if self.votes[position]]
        listed = [(position + 1, sentences[position]) for position in picked]
        return Summary(source, title_of(UNTRAINED if stands_in else source), note, listed)

    def summaries(self, rate: Rate) -> list[Summary]:
        """`pretrained` is shown once, in the last place that it could take."""
        sources = (VOTES, *live_methods(), ESTIMATE)
        empty = [source for source in sources if self._needs_stand_in(source)][:-1]
        note = _("Too few votes to learn from yet.")
        return [
            Summary(source, title_of(source), note, [])
            if source in empty
            else self.summary(source, rate)
            for source in sources
        ]

    @cached_property
    def _pretrained(self) -> list[float]:
        return self.scores(UNTRAINED) or []

    def _needs_stand_in(self, source: str) -> bool:
        """Whether there is nothing to go by, so that `pretrained` takes this source's place."""
        if source == ESTIMATE:
            return not (self._evidence or any(self.votes))
        return source in live_methods() and self.is_current(source) and not self.scores(source)

    def _note(self, source: str, scores: list[float] | None) -> str:
        if source == ESTIMATE and self._evidence:
            return _("A model's prediction, updated with this text's own ballots.")
        if source in (VOTES, ESTIMATE) and any(self.votes):
            return _("The sentences with the most votes.")
        if source == VOTES:
            return _("Nobody has voted on this text yet.")
        if self._needs_stand_in(source):
            return _("From the text alone, until there are enough votes to learn from.")
        if not METHODS[source].needs_training:
            return _("From the text alone, without any votes.")
        if scores is not None:
            return _("Predicted from the other texts of this genre, without this text's votes.")
        return _("Not trained yet on the latest votes.")


def scored_texts(texts: QuerySet[Text], revisions: Mapping[str, int] = {}) -> Iterator[ScoredText]:
    """Call it inside a snapshot. `revisions`, by genre, are recent enough to count as current."""
    for batch in batches(load_texts(texts), 500):
        rankings: dict[int, dict[str, Ranking]] = defaultdict(dict)
        for ranking in Ranking.objects.filter(text__in=[row for row, _text in batch]):
            rankings[ranking.text_id][ranking.method] = ranking
        for row, text in batch:
            revision = revisions.get(row.genre.name, row.genre.revision)
            yield ScoredText(row, text, rankings[row.pk], revision, text)
