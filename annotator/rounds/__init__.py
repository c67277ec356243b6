"""Lessons, homework and the projector."""
