"""Whether kinds of annotator vote differently: in the DOV, in agreement, and in precision.

Two groups are compared on the texts that both voted on, and each text weighs the same on both
sides, so a difference of texts cannot pass for one of people. One person's ballots resemble each
other, so the test deals whole people out again at random, and never single ballots or votes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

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
ScoresById = Mapping[str, ArrayLike]

DOV, AGREEMENT, PRECISION = "dov", "agreement", "precision"
LEAD, REFERENCE = "lead", "reference"
MOST_PAIRED = 5  # with more values, each of the commonest is compared with all the others
MOST_VALUES = 10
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
    """One text's ballots from two groups."""

    text: Text
    people: NDArray[np.intp]
    picks: Floats  # a row for each ballot, with 1 at each picked sentence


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
    tests = []
    for index, (one, other) in enumerate(pairs):
        sides = {a: v == one for a, v in values.items() if other is None or v in (one, other)}
        shared, first = _shared(texts, sides)
        if not shared:
            continue
        # The first row is the sample itself.
        dealt = np.tile(first, (permutations + 1, 1))
        dealt[1:] = np.random.default_rng([seed, index]).permuted(dealt[1:], axis=1)
        outcomes = {(DOV, ""): _dov(shared, dealt, view), (AGREEMENT, ""): _alpha(shared, dealt)}
        outcomes |= {(PRECISION, n): _precision(shared, dealt, s) for n, s in scorers.items()}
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
            own[REFERENCE][text.id] = np.isin(np.arange(len(text)), text.reference)
        for name, scores in text.system_scores.items():
            own[name][text.id] = scores
    return {**own, **systems}


def _shared(
    texts: Iterable[Text], sides: Mapping[str, bool]
) -> tuple[list[_Ballots], NDArray[np.bool_]]:
    """Return the ballots on the texts that both sides voted on, and each voter's side."""
    shared, numbers = [], dict[str, int]()
    for text in texts:
        voters = sorted(text.ballots.keys() & sides.keys())
        if len({sides[voter] for voter in voters}) == 2:
            picks = np.zeros((len(voters), len(text)))
            for row, voter in enumerate(voters):
                picks[row, text.ballots[voter]] = 1
            people = np.array([numbers.setdefault(voter, len(numbers)) for voter in voters])
            shared.append(_Ballots(text, people, picks))
    return shared, np.array([sides[voter] for voter in numbers])


def _sides(people: NDArray[np.intp], dealt: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats]:
    """Return each side's members and their number in every deal, and the text's weight in it.

    The weight is the harmonic mean of the two numbers, as in Mantel and Haenszel's test.
    """
    first = dealt[:, people]
    members = np.stack([first, ~first]).astype(np.float64)
    sizes = members.sum(axis=2)
    return members, sizes, 2 * sizes.prod(axis=0) / max(len(people), 1)


def _dov(shared: list[_Ballots], dealt: NDArray[np.bool_], view: View) -> _Outcome | None:
    width = max(len(ballots.text) for ballots in shared)
    curves, weights = np.zeros((2, len(dealt), max(width, 10))), np.zeros(len(dealt))
    for _text, people, picks in shared:
        # Each ballot is taken for a text of its own.
        count, length = picks.shape
        each = Tallies(np.full(count, length), np.ones(count, int), picks.ravel().astype(int))
        votes = picks if view == "position" else vote_matrix(each, view, length)
        members, sizes, weight = _sides(people, dealt)
        curves[..., : votes.shape[1]] += (members * (weight / sizes.clip(1))[..., None]) @ votes
        weights += weight
    one, other = curves / curves.sum(axis=2, keepdims=True).clip(1e-9)
    distances = np.abs(one - other).sum(axis=1) / 2
    if not curves[:, 0].any(axis=1).all():
        return None
    return _Outcome(len(shared), None, float(distances[0]), _p(distances, weights))


def _alpha(shared: list[_Ballots], dealt: NDArray[np.bool_]) -> _Outcome | None:
    """Krippendorff's α, as if both sides had as many ballots on a text as its weight says."""
    split, picked = np.zeros((2, 2, len(dealt)))
    judged, weights, texts = np.zeros(len(dealt)), np.zeros(len(dealt)), 0
    for text, people, picks in shared:
        members, sizes, weight = _sides(people, dealt)
        weight *= sizes.min(axis=0) > 1
        if not weight[0]:
            continue
        votes = members @ picks
        differing = (votes * (sizes[..., None] - votes)).sum(axis=2)
        split += weight * differing / (sizes * (sizes - 1)).clip(1)
        picked += weight * votes.sum(axis=2) / sizes.clip(1)
        judged, texts = judged + weight * len(text), texts + 1
        # Agreement is between ballots, so a side's first ballot tells nothing.
        weights += (sizes - 1).clip(0).prod(axis=0) / (len(people) - 2)
    expected = picked * (judged - picked)
    if (expected[:, 0] < 1e-9).any():
        return None
    return _contrast(1 - split * (judged - 1) / expected.clip(1e-9), weights, texts)


def _precision(
    shared: list[_Ballots], dealt: NDArray[np.bool_], scores: ScoresById
) -> _Outcome | None:
    sums, weights, texts = np.zeros((2, len(dealt))), np.zeros(len(dealt)), 0
    for text, people, picks in shared:
        if text.id not in scores:
            continue
        if np.shape(scores[text.id]) != (len(text),):
            raise InputError(f'The text "{text.id}" needs a score for each of its sentences.')
        counts = picks.sum(axis=1).astype(int)
        summaries = {count: inclusion(scores[text.id], count) for count in set(counts) - {0}}
        shares = [summaries[n] @ row / n for n, row in zip(counts, picks, strict=True) if n]
        members, sizes, weight = _sides(people[counts > 0], dealt)
        if weight[0]:
            sums += weight * (members @ np.array(shares)) / sizes.clip(1)
            weights, texts = weights + weight, texts + 1
    return _contrast(sums / weights.clip(1e-9), weights, texts) if texts else None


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
