"""Comparing methods by cross-validation: `experiment` runs it, and `formats` writes it out."""
