"""Permutation tests between two groups of annotators.

Two groups are compared on the texts that both voted on, and each text weighs the same on both
sides, so a difference of texts cannot pass for one of people. One person's ballots resemble each
other, so the test deals whole people out again at random, and never single ballots or votes.
One such reassignment is a "deal". `dealt` has a row for each, and a column for each person.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from summarizer.errors import InputError
from summarizer.evaluation.measures import inclusion
from summarizer.text import Text
from summarizer.votes.distribution import View, vote_matrix
from summarizer.votes.tallies import Tallies

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
ScoresById = Mapping[str, ArrayLike]

BLOCK = 100_000  # picks times deals that are summed at a time, so that they fit the CPU's cache


class Ballots(NamedTuple):
    """A row for each ballot, in the order of their texts."""

    texts: Indices
    people: Indices
    lengths: Indices  # of their texts
    picks: Any  # sparse, with 1 at each picked position
    votes: Any  # the picks, in the view that is compared
    hits: Floats  # a column for each scorer's precision; NaN without scores or picks

    def only(self, rows: Mask | slice) -> "Ballots":
        """Keep some, and number their texts from 0 again."""
        parts: list[Any] = [part[rows] for part in self]
        kept = Ballots(*parts)
        return kept._replace(texts=np.unique(kept.texts, return_inverse=True)[1])


class Outcome(NamedTuple):
    texts: int
    values: tuple[float, float] | None
    difference: float
    p: float


def gather_ballots(
    texts: Iterable[Text], values: Mapping[str, str], scorers: Mapping[str, ScoresById], view: View
) -> Ballots:
    """Gather the ballots of each text whose voters differ. People are numbered as in `values`."""
    numbers = {voter: number for number, voter in enumerate(values)}
    rows, picked, hits = list[tuple[int, int, int]](), [np.empty(0)], [np.empty((0, len(scorers)))]
    for index, text in enumerate(texts):
        voters, length = sorted(voter for voter in text.ballots if voter in values), len(text)
        if len({values[voter] for voter in voters}) > 1:
            picks = np.zeros((len(voters), length))
            for row, voter in enumerate(voters):
                picks[row, text.ballots[voter]] = 1
            rows += [(index, numbers[voter], length) for voter in voters]
            picked.append(picks.ravel())
            hits.append(_ballot_precisions(text, picks, scorers.values()))
    owners, people, lengths = np.array(rows, np.intp).reshape(-1, 3).T
    # Each ballot is taken for a text of its own.
    each = Tallies(lengths, np.ones_like(lengths), np.concatenate(picked).astype(np.int64))
    width = int(lengths.max(initial=1))
    by_position, by_view = (vote_matrix(each, name, width) for name in ("position", view))
    return Ballots(owners, people, lengths, by_position, by_view, np.concatenate(hits))


def _ballot_precisions(text: Text, picks: Floats, scorers: Collection[ScoresById]) -> Floats:
    counts, precisions = picks.sum(axis=1).astype(int), np.full((len(scorers), len(picks)), np.nan)
    given = {at: scores[text.id] for at, scores in enumerate(scorers) if text.id in scores}
    rows = [np.asarray(scores, np.float64) for scores in given.values()]
    if any(row.shape != picks.shape[1:] for row in rows):
        raise InputError(f'The text "{text.id}" needs a score for each of its sentences.')
    scored = np.reshape(rows, (-1, picks.shape[1]))
    held = (inclusion(scored, np.maximum(counts, 1)) * picks).sum(axis=2)
    precisions[list(given)] = held / np.where(counts, counts, np.nan)
    return precisions.T


def shared_ballots(ballots: Ballots, one: Mask, other: Mask) -> tuple[Ballots, Mask]:
    """Return the ballots on the texts that both sides voted on, and each voter's side."""
    shared = _on_both_sides(ballots.only((one | other)[ballots.people]), one, 1)
    voters, firsts, people = np.unique(shared.people, return_index=True, return_inverse=True)
    order = firsts.argsort()  # as they appear, so that other texts change no deal
    return shared._replace(people=order.argsort()[people]), one[voters[order]]


def _on_both_sides(ballots: Ballots, first: Mask, fewest: int) -> Ballots:
    """Keep the texts with at least so many ballots from each side."""
    own = first[ballots.people]
    sizes = np.minimum(np.bincount(ballots.texts, own), np.bincount(ballots.texts, ~own))
    return ballots.only((sizes >= fewest)[ballots.texts])


def _blocks(ballots: Ballots, dealt: Mask) -> Iterator[tuple[Ballots, Floats, Floats, Floats]]:
    """Yield some texts' ballots at a time, with three tables that have a column for each deal.

    `first` has 1 at the first side's ballots, and `sizes` counts each side's by text. A text's
    weight is the harmonic mean of its two sizes, as in Mantel and Haenszel's test.
    """
    by_person = np.ascontiguousarray(dealt.T)
    starts = np.flatnonzero(np.diff(ballots.texts, prepend=-1))
    work = (ballots.picks.indptr[starts] + starts).astype(np.int64) * len(dealt) // BLOCK
    edges = [*starts[np.flatnonzero(np.diff(work, prepend=-1))], len(ballots.texts)]
    for start, end in pairwise(edges):
        block = ballots.only(slice(start, end))
        first = by_person[block.people].astype(np.float64)
        sizes = _counts(block.texts, np.arange(len(first)), first)
        yield block, first, sizes, sizes[0] * sizes[1] * (2 / np.bincount(block.texts))[:, None]


def _counts(things: Indices, ballots: Indices, first: Floats) -> Floats:
    """Count each thing's ballots, by side, thing and deal."""
    from scipy.sparse import csr_array  # slow to load, and voting has no need of it

    totals = np.bincount(things)
    own = csr_array((np.ones(len(things)), (things, ballots)), (len(totals), len(first))) @ first
    return np.stack([own, totals[:, None] - own])


def _weighted(ballots: Ballots, dealt: Mask, columns: Callable[[Ballots], Any]) -> list[Floats]:
    """Sum the texts' weighted means of some columns, by side, column and deal, and the weights."""
    sums, weights = np.zeros((2, columns(ballots).shape[1], len(dealt))), np.zeros(len(dealt))
    for block, first, sizes, weight in _blocks(ballots, dealt):
        # A text's weight over one side's size is twice the other side's share of its ballots.
        values, scale = columns(block), (2 / np.bincount(block.texts))[:, None]
        used = np.unique(values.nonzero()[1])  # one long text must not slow every block
        for side, members in enumerate((first, 1 - first)):
            sums[side, used] += values[:, used].T @ (
                members * (sizes[1 - side] * scale)[block.texts]
            )
        weights += weight.sum(axis=0)
    return [sums, weights]


def compare_dov(shared: Ballots, dealt: Mask) -> Outcome | None:
    curves, weights = _weighted(shared, dealt, attrgetter("votes"))
    if not curves[..., 0].any(axis=1).all():
        return None
    one, other = curves / curves.sum(axis=1, keepdims=True).clip(1e-9)
    distances = np.abs(one - other).sum(axis=0) / 2
    return Outcome(_text_count(shared), None, float(distances[0]), _p_value(distances, weights))


def compare_alpha(shared: Ballots, dealt: Mask) -> Outcome | None:
    """Krippendorff's α, as if both sides had as many ballots on a text as its weight says."""
    shared, (split, picked) = _on_both_sides(shared, dealt[0], 2), np.zeros((2, 2, len(dealt)))
    judged, weights = np.zeros((2, len(dealt)))
    for block, first, sizes, weight in _blocks(shared, dealt):
        weight *= sizes.min(axis=0) > 1
        (voters, positions), width = block.picks.nonzero(), block.picks.shape[1]
        sentences, places = np.unique(block.texts[voters] * width + positions, return_inverse=True)
        votes, owners = _counts(places, voters, first), sentences // width
        shares = votes * (weight / sizes.clip(1))[:, owners]
        split += (shares * (sizes[:, owners] - votes) / (sizes - 1).clip(1)[:, owners]).sum(axis=1)
        picked += shares.sum(axis=1)
        voted = np.bincount(block.texts)
        judged += (np.bincount(block.texts, block.lengths) / voted) @ weight
        # Agreement is between ballots, so a side's first ballot tells nothing.
        weights += (1 / (voted - 2)) @ (sizes - 1).clip(0).prod(axis=0)
    expected = picked * (judged - picked)
    if (expected[:, 0] < 1e-9).any():
        return None
    return _contrast(1 - split * (judged - 1) / expected.clip(1e-9), weights, _text_count(shared))


def compare_precisions(shared: Ballots, dealt: Mask) -> list[Outcome | None]:
    """Return each scorer's. Those that cover the same ballots share one pass."""
    covered, alike = ~np.isnan(shared.hits.T), defaultdict(list)
    for scorer, rows in enumerate(covered):
        alike[rows.tobytes()].append(scorer)
    outcomes: list[Outcome | None] = [None] * len(covered)
    for scorers in alike.values():
        own = shared._replace(hits=shared.hits[:, scorers]).only(covered[scorers[0]])
        own = _on_both_sides(own, dealt[0], 1)
        sums, weights = _weighted(own, dealt, attrgetter("hits"))
        for at, scorer in enumerate(scorers if _text_count(own) else ()):
            outcomes[scorer] = _contrast(
                sums[:, at] / weights.clip(1e-9), weights, _text_count(own)
            )
    return outcomes


def _text_count(ballots: Ballots) -> int:
    return int(ballots.texts.max(initial=-1)) + 1


def _contrast(values: Floats, weights: Floats, texts: int) -> Outcome:
    one, other = values[:, 0].tolist()
    return Outcome(
        texts, (one, other), one - other, _p_value(np.abs(values[0] - values[1]), weights)
    )


def _p_value(gaps: Floats, weights: Floats) -> float:
    """A deal that leaves fewer texts shared has a noisier gap, so each is scaled by its weight."""
    scaled = gaps * np.sqrt(weights)
    return float(np.mean(scaled >= scaled[0] - 1e-9))
