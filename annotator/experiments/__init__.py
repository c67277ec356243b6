"""Comparing the methods on a study's votes, on the workers."""
