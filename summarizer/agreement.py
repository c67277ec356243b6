"""How far voters agree, on whether each sentence belongs in the summary."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from summarizer.corpus.text import Text
from summarizer.votes import vote_counts


def krippendorff_alpha(votes: ArrayLike, ballots: ArrayLike) -> float | None:
    """Return nominal α over sentences, given each one's votes and its text's number of ballots.

    It is None where it is undefined: no sentence has two ballots, or every judgement is the same.
    """
    yes, judges = np.broadcast_arrays(np.asarray(votes, float), np.asarray(ballots, float))
    yes, judges = yes[judges > 1], judges[judges > 1]
    picked, total = yes.sum(), judges.sum()
    if picked in (0, total):
        return None
    observed = (yes * (judges - yes) / (judges - 1)).sum()
    return float(1 - observed * (total - 1) / (picked * (total - picked)))


def agreement(texts: Iterable[Text]) -> float | None:
    """Return Krippendorff's α over all the sentences of these texts."""
    counts = [(vote_counts(text), np.full(len(text), len(text.ballots))) for text in texts]
    return krippendorff_alpha(*np.concatenate(counts, axis=1)) if counts else None
