"""Researchers and administrators: who they are and what they may see."""
