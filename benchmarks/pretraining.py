"""Fitting `pretrained`. Run `python -m benchmarks.pretraining FOLDER` to rebuild its coefficients.

It is ridge regression on how far a sentence's share of voters lies from its text's mean. Every
corpus counts the same, and so does every text of a corpus.
"""

import json
import sys
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np

from summarizer import Text, read_corpus
from summarizer.language.words import analyze
from summarizer.methods.base import Scores
from summarizer.methods.pretrained import COEFFICIENTS
from summarizer.methods.pretrained.features import NAMES, measure
from summarizer.votes import vote_counts

CORPORA = ("bc3", "easc-wikipedia", "aspectnews", "scisumm")
MIN_SENTENCES = 5
PENALTY = 0.3  # as a share of each feature's variance
# Added to the coefficient of position. The lead is stronger in much news than in these corpora.
LEAD = -0.05
SPREAD = 0.25  # the standard deviation of real shares of voters


def moments(texts: Iterable[Text]) -> Scores:
    """Return the covariances, within a text, of the features and in the last column the share."""
    found = []
    for text in texts:
        if len(text) >= MIN_SENTENCES and (text.ballots or text.abstract):
            prose, rows, _repeats = measure(text)
            table = np.column_stack([rows, _shares(text)[prose]])
            found.append(rows.T @ table / len(rows))
    return np.asarray(np.mean(found, axis=0))


def _shares(text: Text) -> Scores:
    """Without votes, a sentence's share stands for how many of its word pairs the abstract has."""
    if text.ballots:
        return vote_counts(text) / len(text.ballots)

    def pairs(wording: str) -> set[tuple[str, str]]:
        return set(pairwise(analyze(wording, text.language).terms))

    wanted = pairs(text.abstract)
    held = np.array([len(own & wanted) / (len(own) + 5) for own in map(pairs, text.sentences)])
    return np.asarray(SPREAD * held / (held.std() or 1))


def fit(corpora: Iterable[Scores]) -> dict[str, float]:
    """Return the coefficients for the `moments` of some corpora."""
    mean = np.mean(list(corpora), axis=0)
    normal, target = mean[:, :-1], mean[:, -1]
    found = np.linalg.solve(normal + PENALTY * np.diag(normal.diagonal() + 1e-4), target)
    found[NAMES.index("position")] += LEAD
    return dict(zip(NAMES, found.round(4).tolist(), strict=True))


def read_corpora(folder: Path) -> dict[str, list[Text]]:
    return {name: read_corpus(folder / f"{name}.jsonl") for name in CORPORA}


def left_out(corpora: dict[str, list[Text]]) -> dict[str, dict[str, float]]:
    """Return, for each corpus, the coefficients that the others give."""
    each = {name: moments(texts) for name, texts in corpora.items()}
    return {name: fit(each[other] for other in each if other != name) for name in each}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    coefficients = fit(map(moments, read_corpora(Path(sys.argv[1])).values()))
    COEFFICIENTS.write_text(json.dumps(coefficients, indent=2) + "\n")
