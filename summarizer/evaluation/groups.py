"""Whether kinds of annotator vote differently: in the DOV, in agreement, and in precision."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from summarizer.errors import InputError
from summarizer.evaluation.group_statistics import (
    ScoresById,
    compare_alpha,
    compare_dov,
    compare_precisions,
    gather_ballots,
    shared_ballots,
)
from summarizer.evaluation.statistics import holm
from summarizer.messages import _, gettext_noop
from summarizer.tables import Table
from summarizer.text import GROUP, Text
from summarizer.votes.distribution import View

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
    tests, ballots = [], gather_ballots(texts, values, scorers, view)
    kinds = np.array(list(values.values()), object)
    for index, (one, other) in enumerate(pairs):
        is_one = kinds == one
        shared, first = shared_ballots(
            ballots, is_one, ~is_one if other is None else kinds == other
        )
        if not len(first):
            continue
        # The first row is the sample itself.
        dealt = np.tile(first, (permutations + 1, 1))
        dealt[1:] = np.random.default_rng([seed, index]).permuted(dealt[1:], axis=1)
        outcomes = {
            (DOV, ""): compare_dov(shared, dealt),
            (AGREEMENT, ""): compare_alpha(shared, dealt),
        }
        outcomes |= {
            (PRECISION, n): p
            for n, p in zip(scorers, compare_precisions(shared, dealt), strict=True)
        }
        people = int(first.sum()), int((~first).sum())
        tests += [
            GroupTest((one, other), people, measure=measure, system=name, **outcome._asdict())
            for (measure, name), outcome in outcomes.items()
            if outcome
        ]
    corrected = holm([test.p for test in tests])
    return [replace(test, corrected_p=p) for test, p in zip(tests, corrected, strict=True)]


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
