"""How much `crowd`'s posterior gains from a text's own ballots, and whether its numbers hold.

Every text is scored by a model that was trained on the other four fifths of its genre.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binom

from benchmarks import tables
from benchmarks.simulated_voters import AGREEING, DISAGREEING, MIDDLING, PREDICTABLE, simulate
from summarizer import Text, read_corpus
from summarizer.evaluation import CrossFit
from summarizer.evaluation.measures import precision
from summarizer.evaluation.settings import Settings
from summarizer.methods.base import Scores
from summarizer.methods.crowd import CrowdModel
from summarizer.methods.posterior import Posterior, update
from summarizer.text import by_genre
from summarizer.votes.counts import labels, vote_counts, vote_threshold

CORPORA = ("bc3", "easc-wikipedia", "aspectnews")
PAPER = Settings()
FOLDS = 5
BALLOTS = 7  # simulated, for each text
FEW = (1, 2, 3)
SEEN = (0, *FEW, BALLOTS)
BINS = (0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1)
VOTERS = {
    "agree well, on much that no model sees": AGREEING,
    "agree well, predictably": PREDICTABLE,
    "middling": MIDDLING,
    "agree badly": DISAGREEING,
}


class HeldOut(NamedTuple):
    text: Text
    predicted: Scores
    weight: float

    def votes(self, voters: Iterable[str]) -> NDArray[np.int64]:
        return vote_counts(replace(self.text, ballots={v: self.text.ballots[v] for v in voters}))

    def posterior(self, voters: Sequence[str]) -> Posterior:
        return update(self.predicted, self.weight, self.votes(voters), len(voters))

    def tally(self, voters: Sequence[str]) -> Scores:
        """Rank by votes, giving ties to the earlier sentence."""
        return self.votes(voters) - np.linspace(0, 0.5, len(self.text))


def run(corpora: Path) -> None:
    real = {name: _hold_out(_read(corpora / f"{name}.jsonl")) for name in CORPORA}
    _two_ballots({name: rows for name, rows in real.items() if len(rows[0].text.ballots) == 5})
    _calibration(real)
    _simulation(_read(corpora / "ja-livedoor.jsonl"))


def _read(path: Path) -> list[Text]:
    return [text for text in read_corpus(path) if len(text) >= PAPER.min_sentences]


def _hold_out(texts: Sequence[Text]) -> list[HeldOut]:
    """Predict each text without its fold, and return them in the order given."""
    found = {}
    for genre in by_genre(texts).values():
        crossfit = CrossFit(genre, [index % FOLDS for index in range(len(genre))], "crowd")
        for fold in range(FOLDS):
            model, tested = cast(CrowdModel, crossfit.model(fold)), genre[fold::FOLDS]
            for text, predicted in zip(tested, model.score_all(tested), strict=True):
                found[id(text)] = HeldOut(text, predicted, model.prior_weight)
    return [found[id(text)] for text in texts]


def _mean_precision(scores: Scores, positive: np.ndarray) -> float:
    return float(np.mean([precision(scores, positive, n) for n in PAPER.lengths(len(scores))]))


def _two_ballots(real: dict[str, list[HeldOut]]) -> None:
    table = []
    for name, rows in real.items():
        results = []
        for row in rows:
            for seen in combinations(row.text.ballots, 2):
                judges = {v: picks for v, picks in row.text.ballots.items() if v not in seen}
                positive = labels(replace(row.text, ballots=judges))
                rankings = (row.tally(seen), row.predicted, row.posterior(seen).mean)
                results.append([_mean_precision(scores, positive) for scores in rankings])
        table.append([name, _weight(rows), *np.mean(results, axis=0)])
    _print_table(
        "Precision with each pair of real ballots, judged by 2 of the other 3 voters",
        ["corpus", "learnt weight", "count of 2", "prediction", "posterior on 2"],
        table,
    )


def _calibration(real: dict[str, list[HeldOut]]) -> None:
    columns = []
    for rows in real.values():
        predicted = np.concatenate([row.predicted for row in rows])
        observed = np.concatenate([vote_counts(row.text) / len(row.text.ballots) for row in rows])
        bins = np.digitize(predicted, BINS[1:-1])
        cells, gap = [], 0.0
        for inside in (bins == number for number in range(len(BINS) - 1)):
            if inside.any():
                said, seen = predicted[inside].mean(), observed[inside].mean()
                gap += abs(said - seen) * inside.mean()
            cells.append(f"{said:.3f} / {seen:.3f} ({inside.sum()})" if inside.any() else "")
        columns.append([*cells, gap])
    names = [*(f"{low}–{high}" for low, high in pairwise(BINS)), "mean gap"]
    _print_table(
        "Predicted / observed share of real held-out ballots (sentences)",
        ["predicted", *real],
        zip(names, *columns, strict=True),
    )


def _simulation(texts: Sequence[Text]) -> None:
    """Simulate the paper's study: 25 Japanese texts a genre, and 7 voters who each pick 10%."""
    texts = [text for genre in by_genre(texts).values() for text in genre[:25]]
    gains, coverage = [], []
    for name, voters in VOTERS.items():
        studies = [simulate(texts, voters, ballots=BALLOTS, seed=seed) for seed in range(3)]
        rows = [row for voted, _ in studies for row in _hold_out(voted)]
        truths = [shares for _, study in studies for shares in study]
        pairs = list(zip(rows, truths, strict=True))
        gains.append([name, _weight(rows), *np.mean([_gains(*pair) for pair in pairs], axis=0)])
        coverage.append(
            [name, *np.concatenate([_inside_intervals(*pair) for pair in pairs]).mean(axis=0)]
        )
    compared = [column for n in FEW for column in (f"posterior on {n}", f"count of {2 * n}")]
    _print_table(
        "Expected precision with simulated ballots, judged by 7 new voters",
        ["voters", "learnt weight", "prediction", *compared],
        gains,
    )
    _print_table(
        "Simulated true shares inside the 90% interval, by the text's number of ballots",
        ["voters", *map(str, SEEN)],
        coverage,
    )


def _gains(row: HeldOut, shares: Scores) -> list[float]:
    voters, rankings = list(row.text.ballots), [row.predicted]
    for n in FEW:
        rankings += [row.posterior(voters[:n]).mean, row.tally(voters[: 2 * n])]
    chance_positive = binom.sf(vote_threshold(BALLOTS) - 1, BALLOTS, shares)
    return [_mean_precision(scores, chance_positive) for scores in rankings]


def _inside_intervals(row: HeldOut, shares: Scores) -> np.ndarray:
    posteriors = [row.posterior(list(row.text.ballots)[:n]) for n in SEEN]
    return np.column_stack([(found.low <= shares) & (shares <= found.high) for found in posteriors])


def _weight(rows: Sequence[HeldOut]) -> str:
    return f"{np.median([row.weight for row in rows]):.1f}"


def _print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"{title}:\n")
    tables.header(*header)
    for row in rows:
        tables.row(*(f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row))
    print()
