"""Plumbing for the rest of the library: checkpoints, threads and lazy imports."""
