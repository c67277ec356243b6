"""Serving the site on one machine, and backing it up and restoring it."""
