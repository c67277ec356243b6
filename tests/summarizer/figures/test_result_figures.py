from dataclasses import replace

from summarizer import evaluate, figures
from summarizer.methods import METHODS
from tests.samples import voted_texts

RESULTS = evaluate(voted_texts(5), methods=["lead"])


def colours(*labels):
    (genre,) = RESULTS.genres
    rows = dict.fromkeys(labels, genre.measures["precision"]["lead"])
    figure = figures.precision_figure(
        replace(genre, measures={"precision": rows}), RESULTS.settings
    )
    return {trace["name"]: trace["line"]["color"] for trace in figure["data"] if "name" in trace}


def test_no_two_rows_share_a_colour_and_a_method_keeps_its_own():
    sweep = [f"mc lambda={n}" for n in range(12)]
    labels = [*(method for method in METHODS if method not in ("mc", "crowd")), *sweep, "crowd"]
    assert len(set(colours(*labels).values())) == len(labels)
    assert colours("lead", "crowd").items() <= colours(*labels).items()
