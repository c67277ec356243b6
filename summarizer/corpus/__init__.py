"""Texts with their ballots, and the files that hold them."""
