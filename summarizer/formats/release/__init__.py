"""What a release may hold, and how its wording is withheld and put back.

See docs/reference/release.md.
"""
