"""Whether kinds of annotator vote differently: in the DOV, in agreement, and in precision.

Two groups are compared on the texts that both voted on, and each text weighs the same on both
sides, so a difference of texts cannot pass for one of people. One person's ballots resemble each
other, so the test deals whole people out again at random, and never single ballots or votes.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from summarizer.errors import InputError
from summarizer.evaluation.measures import inclusion
from summarizer.messages import _, gettext_noop
from summarizer.tables import Table
from summarizer.text import GROUP, Text
from summarizer.votes.distribution import View, vote_matrix
from summarizer.votes.tallies import Tallies

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
ScoresById = Mapping[str, ArrayLike]

DOV, AGREEMENT, PRECISION = "dov", "agreement", "precision"
LEAD, REFERENCE = "lead", "reference"
MOST_PAIRED = 5  # with more values, each of the commonest is compared with all the others
MOST_VALUES = 10
BLOCK = 100_000  # picks times deals that are summed at a time, so that they fit the CPU's cache
NOTES = (
    gettext_noop(
        "Each pair is compared on the texts that both voted on, and a text weighs the same on "
        "both sides."
    ),
    gettext_noop(
        "The DOV's difference is the share of votes that would have to move. Precision is the "
        "share of a ballot's picks that a summary of the same length holds."
    ),
    gettext_noop(
        "p is how often dealing the people out at random gave as much. Holm's p is corrected for "
        "all the rows."
    ),
)


@dataclass(frozen=True)
class GroupTest:
    """One measure, between two groups."""

    groups: tuple[str, str | None]  # None stands for all the others
    people: tuple[int, int]
    texts: int
    measure: str
    system: str  # whose precision it is
    values: tuple[float, float] | None  # the DOV has only a distance
    difference: float
    p: float
    corrected_p: float = 1.0


class _Ballots(NamedTuple):
    """A row for each ballot, in the order of their texts."""

    texts: Indices
    people: Indices
    lengths: Indices  # of their texts
    picks: Any  # sparse, with 1 at each picked position
    votes: Any  # the picks, in the view that is compared
    hits: Floats  # a column for each scorer's precision; NaN without scores or picks

    def only(self, rows: Mask | slice) -> "_Ballots":
        """Keep some, and number their texts from 0 again."""
        parts: list[Any] = [part[rows] for part in self]
        kept = _Ballots(*parts)
        return kept._replace(texts=np.unique(kept.texts, return_inverse=True)[1])


class _Outcome(NamedTuple):
    texts: int
    values: tuple[float, float] | None
    difference: float
    p: float


def attribute_names(texts: Iterable[Text]) -> list[str]:
    people = (own for text in texts for own in text.annotator_attributes.values())
    return list(dict.fromkeys(name for own in people for name in own))


def split_by(texts: Sequence[Text], by: str = GROUP) -> dict[str, list[Text]]:
    """Return the texts once for each of an attribute's commonest values, with its ballots only."""
    values = _values(texts, by)
    return {
        value: [
            replace(text, ballots={a: p for a, p in text.ballots.items() if values.get(a) == value})
            for text in texts
        ]
        for value, _count in Counter(values.values()).most_common(MOST_VALUES)
    }


def compare_groups(
    texts: Sequence[Text],
    by: str = GROUP,
    *,
    systems: Mapping[str, ScoresById] = {},
    view: View = "relative",
    permutations: int = 1999,
    seed: int = 0,
) -> list[GroupTest]:
    """Test each pair of an attribute's values. Those who lack the attribute are left out.

    Precision is that of the lead, of the texts' references and stored systems, and of `systems`,
    whose scores must come from models that never saw the text's votes.
    """
    if view not in ("position", "relative"):
        raise InputError(f'Groups are compared by "position" or "relative", not {view!r}.')
    values, scorers = _values(texts, by), _scorers(texts, systems)
    common = sorted(value for value, _n in Counter(values.values()).most_common(MOST_VALUES))
    if len(common) < 2:
        raise InputError(
            _('The voters do not differ in "%(name)s". Their attributes are: %(names)s.')
            % {"name": by, "names": ", ".join(attribute_names(texts)) or "–"}
        )
    pairs: Iterable[tuple[str, str | None]] = combinations(common, 2)
    if len(common) > MOST_PAIRED:
        pairs = [(value, None) for value in common]
    tests, ballots = [], _ballots(texts, values, scorers, view)
    kinds = np.array(list(values.values()), object)
    for index, (one, other) in enumerate(pairs):
        is_one = kinds == one
        shared, first = _shared(ballots, is_one, ~is_one if other is None else kinds == other)
        if not len(first):
            continue
        # The first row is the sample itself.
        dealt = np.tile(first, (permutations + 1, 1))
        dealt[1:] = np.random.default_rng([seed, index]).permuted(dealt[1:], axis=1)
        outcomes = {(DOV, ""): _dov(shared, dealt), (AGREEMENT, ""): _alpha(shared, dealt)}
        outcomes |= {
            (PRECISION, n): p for n, p in zip(scorers, _precisions(shared, dealt), strict=True)
        }
        people = int(first.sum()), int((~first).sum())
        tests += [
            GroupTest((one, other), people, measure=measure, system=name, **outcome._asdict())
            for (measure, name), outcome in outcomes.items()
            if outcome
        ]
    return _corrected(tests)


def groups_table(tests: Sequence[GroupTest], by: str = GROUP) -> Table:
    names = {DOV: "DOV", AGREEMENT: _("Agreement (α)"), PRECISION: _("Precision")}
    others = _("all others")
    rows = [
        [
            f"{test.groups[0]} – {test.groups[1] or others}",
            f"{names[test.measure]}: {test.system}" if test.system else names[test.measure],
            " – ".join(map(str, test.people)),
            str(test.texts),
            *([f"{value:.3f}" for value in test.values] if test.values else ["", ""]),
            f"{test.difference:.3f}",
            f"{test.p:.3g}",
            f"{test.corrected_p:.3g}",
        ]
        for test in tests
    ]
    header = [_("Groups"), _("Measure"), _("People"), _("Texts"), _("Former"), _("Latter")]
    notes = list(map(_, NOTES)) if tests else [_("No two of them voted on the same text.")]
    title = _("Annotators compared by %(name)s") % {"name": by}
    return Table(title, [*header, _("Difference"), "p", _("Holm's p")], rows, notes)


def _values(texts: Iterable[Text], by: str) -> dict[str, str]:
    return {
        annotator: own[by]
        for text in texts
        for annotator, own in text.annotator_attributes.items()
        if by in own and annotator in text.ballots
    }


def _scorers(texts: Sequence[Text], systems: Mapping[str, ScoresById]) -> dict[str, ScoresById]:
    own: dict[str, dict[str, ArrayLike]] = defaultdict(dict)
    for text in texts:
        own[LEAD][text.id] = -np.arange(len(text))
        if text.reference:
            own[REFERENCE][text.id] = np.bincount(text.reference, minlength=len(text)) > 0
        for name, scores in text.system_scores.items():
            own[name][text.id] = scores
    return {**own, **systems}


def _ballots(
    texts: Iterable[Text], values: Mapping[str, str], scorers: Mapping[str, ScoresById], view: View
) -> _Ballots:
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
            hits.append(_hits(text, picks, scorers.values()))
    owners, people, lengths = np.array(rows, np.intp).reshape(-1, 3).T
    # Each ballot is taken for a text of its own.
    each = Tallies(lengths, np.ones_like(lengths), np.concatenate(picked).astype(np.int64))
    width = int(lengths.max(initial=1))
    by_position, by_view = (vote_matrix(each, name, width) for name in ("position", view))
    return _Ballots(owners, people, lengths, by_position, by_view, np.concatenate(hits))


def _hits(text: Text, picks: Floats, scorers: Collection[ScoresById]) -> Floats:
    counts, hits = picks.sum(axis=1).astype(int), np.full((len(scorers), len(picks)), np.nan)
    given = {at: scores[text.id] for at, scores in enumerate(scorers) if text.id in scores}
    rows = [np.asarray(scores, np.float64) for scores in given.values()]
    if any(row.shape != picks.shape[1:] for row in rows):
        raise InputError(f'The text "{text.id}" needs a score for each of its sentences.')
    scored = np.reshape(rows, (-1, picks.shape[1]))
    held = (inclusion(scored, np.maximum(counts, 1)) * picks).sum(axis=2)
    hits[list(given)] = held / np.where(counts, counts, np.nan)
    return hits.T


def _shared(ballots: _Ballots, one: Mask, other: Mask) -> tuple[_Ballots, Mask]:
    """Return the ballots on the texts that both sides voted on, and each voter's side."""
    shared = _on_both_sides(ballots.only((one | other)[ballots.people]), one, 1)
    voters, firsts, people = np.unique(shared.people, return_index=True, return_inverse=True)
    order = firsts.argsort()  # as they appear, so that other texts change no deal
    return shared._replace(people=order.argsort()[people]), one[voters[order]]


def _on_both_sides(ballots: _Ballots, first: Mask, fewest: int) -> _Ballots:
    """Keep the texts with at least so many ballots from each side."""
    own = first[ballots.people]
    sizes = np.minimum(np.bincount(ballots.texts, own), np.bincount(ballots.texts, ~own))
    return ballots.only((sizes >= fewest)[ballots.texts])


def _blocks(ballots: _Ballots, dealt: Mask) -> Iterator[tuple[_Ballots, Floats, Floats, Floats]]:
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


def _weighted(ballots: _Ballots, dealt: Mask, columns: Callable[[_Ballots], Any]) -> list[Floats]:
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


def _dov(shared: _Ballots, dealt: Mask) -> _Outcome | None:
    curves, weights = _weighted(shared, dealt, attrgetter("votes"))
    if not curves[..., 0].any(axis=1).all():
        return None
    one, other = curves / curves.sum(axis=1, keepdims=True).clip(1e-9)
    distances = np.abs(one - other).sum(axis=0) / 2
    return _Outcome(_texts(shared), None, float(distances[0]), _p(distances, weights))


def _alpha(shared: _Ballots, dealt: Mask) -> _Outcome | None:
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
    return _contrast(1 - split * (judged - 1) / expected.clip(1e-9), weights, _texts(shared))


def _precisions(shared: _Ballots, dealt: Mask) -> list[_Outcome | None]:
    """Return each scorer's. Those that cover the same ballots share one pass."""
    covered, alike = ~np.isnan(shared.hits.T), defaultdict(list)
    for scorer, rows in enumerate(covered):
        alike[rows.tobytes()].append(scorer)
    outcomes: list[_Outcome | None] = [None] * len(covered)
    for scorers in alike.values():
        own = shared._replace(hits=shared.hits[:, scorers]).only(covered[scorers[0]])
        own = _on_both_sides(own, dealt[0], 1)
        sums, weights = _weighted(own, dealt, attrgetter("hits"))
        for at, scorer in enumerate(scorers if _texts(own) else ()):
            outcomes[scorer] = _contrast(sums[:, at] / weights.clip(1e-9), weights, _texts(own))
    return outcomes


def _texts(ballots: _Ballots) -> int:
    return int(ballots.texts.max(initial=-1)) + 1


def _contrast(values: Floats, weights: Floats, texts: int) -> _Outcome:
    one, other = values[:, 0].tolist()
    return _Outcome(texts, (one, other), one - other, _p(np.abs(values[0] - values[1]), weights))


def _p(gaps: Floats, weights: Floats) -> float:
    """A deal that leaves fewer texts shared has a noisier gap, so each is scaled by its weight."""
    scaled = gaps * np.sqrt(weights)
    return float(np.mean(scaled >= scaled[0] - 1e-9))


def _corrected(tests: list[GroupTest]) -> list[GroupTest]:
    """Holm's step-down correction."""
    order = np.argsort([test.p for test in tests])
    corrected = np.empty(len(tests))
    scaled = [tests[at].p * (len(tests) - rank) for rank, at in enumerate(order)]
    corrected[order] = np.maximum.accumulate(scaled).clip(max=1)
    return [replace(t, corrected_p=p) for t, p in zip(tests, corrected.tolist(), strict=True)]
