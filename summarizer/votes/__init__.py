"""Counting votes: labels, agreement and the distribution of votes (DOV)."""
# mypy: implicit-reexport
# ruff: noqa: F401

from typing import TYPE_CHECKING

from summarizer.runtime.exports import lazy_exports

if TYPE_CHECKING:
    from summarizer.votes.agreement_statistics import agreement_intervals
    from summarizer.votes.counts import vote_counts, voted
    from summarizer.votes.distribution import View, difference
    from summarizer.votes.tallies import Integers, Tallies, agreement
else:
    __getattr__, __dir__, __all__ = lazy_exports(__file__)
