"""Corpora go into a study and come out again."""
