"""Saved web pages: the article as a browser shows it, without what surrounds it."""
