"""The sentences that are worth discussing after a reveal, in order."""

from collections.abc import Sequence
from typing import NamedTuple

FEWEST_PICKED, MOST_PICKED, MOST_DISPUTED = 3, 5, 3


class Stop(NamedTuple):
    kind: str  # "picked", "disputed" or "reference"
    position: int


def tour(votes: Sequence[int], ballots: int, picks: int, reference: Sequence[int]) -> list[Stop]:
    """Visit the most picked sentences, then those that split the class, then the reference's.

    A sentence splits the class if each side has a fifth of it, and most of all at a half.
    """
    voted = sorted((at for at, count in enumerate(votes) if count), key=lambda at: -votes[at])
    picked = voted[: min(max(picks, FEWEST_PICKED), MOST_PICKED)]
    splitting = [at for at in voted if ballots <= 5 * votes[at] <= 4 * ballots]
    splitting.sort(key=lambda at: abs(2 * votes[at] - ballots))
    kinds = {"picked": picked, "disputed": splitting[:MOST_DISPUTED], "reference": reference}
    return [Stop(kind, at) for kind, positions in kinds.items() for at in positions]
