"""Bearer secrets. They are long and random, so a fast hash is enough to store them."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_hex(20)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
