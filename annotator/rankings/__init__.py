"""Retraining the live methods as votes come in, and reading their stored scores."""
