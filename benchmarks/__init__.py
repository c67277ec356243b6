"""Timings and quality figures: `make bench`, or `make bench ONLY=trees` for one part."""
