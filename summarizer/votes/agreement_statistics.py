"""Krippendorff's α and Fleiss' κ over sentences, with intervals from resampling whole texts."""

import numpy as np

from summarizer.votes.distribution import MIN_TEXTS
from summarizer.votes.resampling import Floats, bootstrap
from summarizer.votes.tallies import Tallies

MOST_RESAMPLES, FEWEST_RESAMPLES = 2000, 200
DRAWS = 400_000  # texts in all the resamples together, since live pages wait for them


def agreement_intervals(
    tallies: Tallies, seed: int = 0
) -> dict[str, tuple[float, float | None, float | None]]:
    """Return "alpha" and "kappa", each with its 95% interval, or nothing if they are undefined."""
    sums = _sums(tallies)
    values, texts = _statistics(sums.sum(axis=0)), len(sums)
    if not np.isfinite(values).all():
        return {}
    lows = highs = [None, None]
    if texts >= MIN_TEXTS:
        count = min(max(DRAWS // texts, FEWEST_RESAMPLES), MOST_RESAMPLES)
        resampled = _statistics((bootstrap(texts, count, seed)[1:] @ sums).T)
        defined = resampled[:, np.isfinite(resampled).all(axis=0)]
        lows, highs = np.quantile(defined, [0.025, 0.975], axis=1).tolist()
    return dict(
        zip(("alpha", "kappa"), zip(values.tolist(), lows, highs, strict=True), strict=True)
    )


def _sums(tallies: Tallies) -> Floats:
    """Return what both need of each text that has two ballots or more."""
    text, count = np.arange(len(tallies.lengths)).repeat(tallies.lengths), len(tallies.lengths)
    picks = np.bincount(text, tallies.votes, count)
    split = np.bincount(text, tallies.votes * (tallies.ballots[text] - tallies.votes), count)
    judges, lengths = np.maximum(tallies.ballots, 2), tallies.lengths
    columns = [picks, judges * lengths, lengths, split / (judges - 1), split / judges]
    return np.column_stack(columns)[tallies.ballots > 1]


def _statistics(sums: Floats) -> Floats:
    """κ is Fleiss and Cuzick's (1979), which is Fleiss' own if all texts have as many ballots."""
    picks, judgements, sentences, by_pair, by_judge = sums
    with np.errstate(divide="ignore", invalid="ignore"):
        spread = picks * (judgements - picks)
        alpha = 1 - by_pair * (judgements - 1) / spread
        kappa = 1 - by_judge * judgements**2 / ((judgements - sentences) * spread)
    return np.array([alpha, kappa])
