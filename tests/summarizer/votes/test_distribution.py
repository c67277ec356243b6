import csv
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from summarizer import evaluate, figures, train
from summarizer.votes.distribution import curve, difference, draw_thetas
from summarizer.votes.tallies import Tallies
from tests.samples import make_text, voted_texts

TWO = Tallies.of(
    [
        make_text(2, ballots={"a": [0], "b": [0], "c": [1]}),
        make_text(4, ballots={"a": [3]}),
        make_text(9),
    ]
)


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ("position", [0.5, 0.25, 0, 0.25]),
        ("rate", [2 / 4, 1 / 4, 0, 1]),
        ("relative", np.array([0.4] * 5 + [0.2, 0.2, 0.4, 0.6, 0.6]) / 4),
    ],
)
def test_the_three_views(view, expected):
    found = curve(TWO, view)
    assert found.y == pytest.approx(expected)
    assert found.low is None


def unanimous(rng, count, chances):
    """Texts on which all seven voters agree, so that only texts are independent."""
    picks = rng.choice(len(chances), count, p=chances)
    return Tallies(
        np.full(count, len(chances)),
        np.full(count, 7),
        7 * np.eye(len(chances), dtype=int)[picks].ravel(),
    )


def test_the_band_holds_the_true_share_about_nine_times_in_ten():
    rng, truth = np.random.default_rng(0), np.array([0.5, 0.3, 0.2])
    curves = [curve(unanimous(rng, 47, truth)) for _ in range(200)]
    assert 0.85 < np.mean([(c.low <= truth) & (truth <= c.high) for c in curves]) < 0.95


def test_alike_genres_seldom_differ_and_unlike_ones_do():
    rng = np.random.default_rng(0)
    alike = [difference(*(unanimous(rng, 20, [0.5, 0.3, 0.2]) for _ in "ab")).p for _ in range(200)]
    assert np.mean(np.less(alike, 0.05)) < 0.08
    unlike = difference(*(Tallies.of(voted_texts(8, favourite=n)) for n in (0, 9)))
    assert unlike.p < 0.01
    assert difference(TWO, TWO) == (0, 1)


def test_chances_of_a_pick_are_compared_where_both_genres_reach():
    def genre(length, ballots):
        return Tallies.of([make_text(length, ballots=ballots)] * 6)

    short = genre(4, {"a": [0], "b": [1]})
    assert difference(short, genre(8, {"a": [0, 7], "b": [1]}), "rate") == (0, 1)
    eager = genre(4, {"a": [0, 1], "b": [0, 1]})  # the same shares, at twice the chance
    assert difference(short, eager, "position").distance == 0
    distance, p = difference(short, eager, "rate")
    assert (distance, p < 0.01) == (0.25, True)


def test_thetas_have_the_papers_mean_and_variance():
    votes = np.array([6, 0, 4])
    thetas = draw_thetas(votes, 5, 20_000)
    assert thetas.mean(axis=0) == pytest.approx(votes / 10, abs=0.005)
    assert thetas.var(axis=0) == pytest.approx(votes * (10 - votes) / (100 * 51), rel=0.05)


def test_every_figure_is_valid_plotly_and_holds_its_data():
    texts = voted_texts(6)
    results, tallies = evaluate(texts, methods=["bse"], train_texts=[2, 4]), Tallies.of(texts)
    made = [
        figures.dov_figure({"a": tallies, "b": TWO}, "relative"),
        figures.theta_figure(tallies.dov, 5),
        figures.theta_histogram(tallies.dov, 1000, 2),
        figures.theta_histogram([3], 1, 0),
        figures.grid_figure(texts[0]),
        figures.precision_figure(results.genres[0], results.settings),
        figures.learning_figure(results.genres[0], "texts"),
        figures.tree_figure(train(voted_texts(80, voters=1), draws=1).tree()),
    ]
    for figure in made:
        rows = list(csv.reader(go.Figure(figure).layout.meta["csv"].splitlines()))
        assert len(rows) > 2
        assert len({len(row) for row in rows}) == 1


def test_names_stay_text_in_a_figure_and_its_data():
    figure = figures.dov_figure({"=<b>x</b>": TWO})
    assert figure["data"][0]["name"] == "=&lt;b&gt;x&lt;/b&gt;"
    assert "\n'=<b>x</b>," in figure["layout"]["meta"]["csv"]
    grid = figures.grid_figure(replace(make_text(), ballots={"<a>": [0]}))
    assert grid["layout"]["yaxis"]["ticktext"] == ["&lt;a&gt;"]
