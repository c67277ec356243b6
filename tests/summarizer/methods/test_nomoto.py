import pytest

from summarizer import select, train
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
