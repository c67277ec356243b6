"""Recognising wording without holding it, however its white space was saved."""

import hashlib


def squeezed(wording: str) -> str:
    return "".join(wording.split())


def digest(wording: str, digits: int = 16) -> str:
    return hashlib.sha256(wording.encode()).hexdigest()[:digits]


def fingerprint(*parts: str) -> str:
    return digest(squeezed("".join(parts)))
