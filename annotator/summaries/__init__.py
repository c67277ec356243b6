"""Summarizing a researcher's own text with a model of one of a study's genres."""
