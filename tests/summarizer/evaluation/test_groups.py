from collections import Counter
from dataclasses import replace
from itertools import combinations

import krippendorff
import numpy as np
import pytest

from summarizer import InputError, Text, dov
from summarizer.evaluation import compare_groups, groups_table, split_by

LENGTH = 12


def simulated(seed, people=20, texts=6, voters=None, first=8, shift=0.0, apart=False):
    """Each person has a lasting taste for the top or the end, and each text its own highlights.

    With `apart`, the first group gets mostly the early texts, whose openings draw more votes.
    """
    rng = np.random.default_rng(seed)
    in_first, slope = np.arange(people) < first, np.linspace(1, -1, LENGTH)
    tastes = rng.normal(0, 1, people) + shift * in_first
    made = []
    for number in range(texts):
        early = number < texts / 2
        salience = rng.normal(0, 1, LENGTH) + 2 * slope * (apart and early)
        chances = np.where(apart & (in_first == early), 5.0, 1.0)
        cast = rng.choice(people, voters or people, replace=False, p=chances / chances.sum())
        noisy = salience + tastes[cast, None] * slope + rng.gumbel(size=(len(cast), LENGTH))
        picks = np.sort(np.argsort(-noisy)[:, :3]).tolist()
        made.append(
            Text(
                id=f"t{number}",
                language="en",
                paragraphs=[[f"Sentence {n}." for n in range(LENGTH)]],
                ballots={f"p{who}": own for who, own in zip(cast, picks, strict=True)},
                annotator_attributes={
                    f"p{who}": {"group": "BA"[who < first]} for who in cast.tolist()
                },
            )
        )
    return made


def by_measure(texts, **options):
    return {test.measure: test for test in compare_groups(texts, **options)}


def test_groups_of_one_size_get_the_usual_measures():
    texts = simulated(0, first=10)
    tests, groups = by_measure(texts, view="position"), split_by(texts)
    one, other = (dov(groups[name]) / dov(groups[name]).sum() for name in "AB")
    assert tests["dov"].difference == pytest.approx(np.abs(one - other).sum() / 2)
    for side, name in enumerate("AB"):
        people = sorted(groups[name][0].ballots)
        marks = [[n in t.ballots[p] for t in texts for n in range(LENGTH)] for p in people]
        alpha = krippendorff.alpha(np.array(marks, float), level_of_measurement="nominal")
        assert tests["agreement"].values[side] == pytest.approx(alpha)
        in_lead = [n < 3 for t in groups[name] for picks in t.ballots.values() for n in picks]
        assert tests["precision"].values[side] == pytest.approx(np.mean(in_lead))


def test_p_is_the_share_of_all_the_ways_to_part_the_people():
    texts = simulated(3, people=8, first=4, shift=1)
    own = [np.mean([n < 3 for t in texts for n in t.ballots[f"p{who}"]]) for who in range(8)]
    gaps = [abs(2 * sum(own[n] for n in some) - sum(own)) for some in combinations(range(8), 4)]
    exact = np.mean(np.array(gaps) >= gaps[0] - 1e-9)
    assert by_measure(texts, permutations=19_999)["precision"].p == pytest.approx(exact, abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(
    "design",
    [{}, {"texts": 12, "voters": 7}, {"texts": 12, "voters": 9, "apart": True}],
    ids=["everyone reads everything", "seven ballots a text", "groups read different texts"],
)
def test_equal_groups_are_told_apart_about_one_time_in_twenty(design):
    runs, rejected = 400, Counter()
    for seed in range(runs):
        for test in compare_groups(simulated(seed, **design), permutations=99, seed=runs + seed):
            rejected[test.measure] += test.p <= 0.05
    print(design, {measure: count / runs for measure, count in rejected.items()})
    assert len(rejected) == 3
    assert all(0.02 <= count / runs <= 0.085 for count in rejected.values()), rejected


def test_a_group_that_favours_the_top_is_found():
    tests = by_measure(simulated(1, people=30, first=15, shift=2))
    assert max(tests["dov"].corrected_p, tests["precision"].corrected_p) < 0.01
    assert tests["precision"].difference > 0
    assert all(test.p <= test.corrected_p <= 3 * test.p for test in tests.values())


def test_texts_that_only_one_group_read_change_nothing():
    texts = simulated(2)
    lonely = replace(split_by(simulated(5, shift=9))["A"][0], id="lonely")
    assert compare_groups([*texts, lonely]) == compare_groups(texts)
    apart = [lonely, split_by(texts)["B"][0]]
    assert groups_table(compare_groups(apart)).notes == ["No two of them voted on the same text."]


def test_references_and_systems_get_a_row_on_the_texts_that_have_them():
    texts = simulated(0)
    texts[0] = replace(texts[0], reference=[0, 1, 2], system_scores={"llm": list(range(LENGTH))})
    copy = {text.id: list(range(LENGTH, 0, -1)) for text in texts}
    rows = {test.system: test for test in compare_groups(texts, systems={"copy": copy})}
    assert (rows["reference"].texts, rows["llm"].texts) == (1, 1)
    assert replace(rows["copy"], system="lead") == rows["lead"]


def test_each_of_many_values_is_compared_with_the_rest():
    texts = simulated(0, people=24)
    ages = {f"p{n}": {"age": str(18 + n % 6)} for n in range(24)}
    tests = compare_groups([replace(t, annotator_attributes=ages) for t in texts], "age")
    assert {(t.groups, t.people) for t in tests} == {
        ((str(n), None), (4, 20)) for n in range(18, 24)
    }


def test_an_unknown_attribute_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match=r'"L1". Their attributes are: group\.'):
        compare_groups(simulated(0), "L1")


@pytest.mark.parametrize("view", ["position", "relative"])
def test_results_do_not_depend_on_how_many_texts_are_summed_at_a_time(view, monkeypatch):
    texts = simulated(3, texts=12, voters=7)
    texts[0].ballots[next(iter(texts[0].ballots))].clear()

    def figures(block):
        monkeypatch.setattr("summarizer.evaluation.group_statistics.BLOCK", block)
        tests = compare_groups(texts, view=view, permutations=99)
        return [figure for test in tests for figure in (test.texts, test.difference, test.p)]

    assert figures(1) == pytest.approx(figures(10**9))
