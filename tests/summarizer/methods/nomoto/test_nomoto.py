import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

from summarizer import select, train
from summarizer.c45.layout import LEAF
from tests.samples import make_text, voted_texts


@pytest.mark.parametrize("favourite", [2, 9])
def test_mc_learns_the_position_that_voters_favour(favourite):
    model = train(voted_texts(favourite=favourite), draws=200)
    assert select(model.score(make_text(15, seed=99)), count=1) == [favourite]
    assert not model.ranks_nothing


def test_trees_that_are_single_leaves_say_so():
    spread = make_text(ballots={f"v{n}": [n] for n in range(7)})
    assert train([spread], draws=20).ranks_nothing


def test_lead_keeps_the_texts_order():
    assert select(train([], "lead").score(make_text(9)), count=3) == [0, 1, 2]


def test_mistyped_names_are_refused():
    with pytest.raises(ValueError, match="Did you mean lead"):
        train([], "leed")
    with pytest.raises(TypeError, match="no option drawz"):
        train([], "mc", drawz=1)


def test_mc_approaches_bic_as_lambda_grows():
    texts, text = voted_texts(8, voters=2), make_text(15, seed=99)
    bic = train(texts, "bic", draws=4000, seed=1).score(text)
    gaps = [
        np.abs(train(texts, "mc", lam=lam, draws=4000).score(text) - bic).mean()
        for lam in (0.05, 0.5, 10_000)
    ]
    assert gaps[0] > 2 * gaps[1] > 4 * gaps[2]
    assert gaps[2] < 0.01


def test_bagging_draws_positions_that_have_no_votes_and_bic_does_not():
    texts = [make_text(12, seed=n, ballots={"a": [0, 1]}) for n in range(5)]
    assert train(texts, "bic", draws=20).ranks_nothing
    assert train(texts, "bagged", draws=20).score(make_text(4)).tolist() == [1, 1, 0, 0]


@pytest.mark.parametrize("truth", [0.002, 0.03])
def test_lambda_chosen_from_votes_recovers_the_one_that_made_them(truth):
    rng = np.random.default_rng(0)
    concentration = np.linspace(3, 1, 10) / 20 * truth * 100 * 30  # λ times 100 texts' 30 votes
    picks = (rng.choice(10, 30, p=theta).tolist() for theta in rng.dirichlet(concentration, 100))
    texts = [make_text(10, ballots={f"v{v}": [p] for v, p in enumerate(row)}) for row in picks]
    assert train(texts, lam="auto", draws=1).lam == pytest.approx(truth, rel=0.45)


def test_one_text_cannot_choose_lambda_and_gets_the_papers():
    assert train(voted_texts(1), lam="auto", draws=1).lam == 5


def test_another_classifier_can_take_the_trees_place():
    model = train(voted_texts(), classifier=GaussianNB(), draws=20)
    assert select(model.score(make_text(15, seed=99)), count=1) == [2]


def test_the_plain_tree_prints_with_its_counts():
    texts = [make_text(12, seed=n, ballots={"a": [0, 1]}) for n in range(5)]
    printed = "Pos <= 1: 1.00 (10/10)\nPos > 1: 0.00 (0/50)\n\nLeaves: 2. Nodes: 3."
    assert str(train(texts, "bse").tree()) == printed


@pytest.mark.parametrize("draw", [0, 7])
def test_a_draws_tree_shows_that_draws_own_resample(draw):
    texts = voted_texts(voters=1)
    tree = train(texts, draws=8).tree(draw)
    leaves = [branch for branch in tree.branches if branch.share is not None and branch.rows]
    assert len(leaves) > 5
    assert sum(leaf.rows for leaf in leaves) == sum(map(len, texts))
    assert all(leaf.share == leaf.positives / leaf.rows for leaf in leaves)


def test_a_printed_tree_is_the_one_that_the_model_scores_with():
    model = train(voted_texts(voters=1), draws=4)
    for draw, nodes in enumerate(model.forest):
        shares = [branch.share for branch in model.tree(draw).branches if branch.share is not None]
        assert sorted(shares) == sorted(nodes["value"][nodes["feature"] == LEAF])
