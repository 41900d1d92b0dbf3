"""Passwords, hashed with Argon2id."""

import hashlib
import secrets
import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from harmonizer.errors import HarmonizerError

SHORTEST, LONGEST = 10, 1000
_hasher = PasswordHasher()
_hash_slots = threading.Semaphore(2)
"""Limits concurrent hashing, because each hash takes 64 MB."""


def hash_password(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise HarmonizerError(f"A password needs {SHORTEST} to {LONGEST:,} characters. Choose another.")
    with _hash_slots:
        return _hasher.hash(_as_bytes(password))


def matches(password: str, stored: str | None) -> bool:
    """Check a password. With no stored hash it takes as long, so timing does not reveal who exists."""
    against = stored or _dummy_hash()
    try:
        with _hash_slots:
            return _hasher.verify(against, _as_bytes(password))
    except (VerificationError, InvalidHashError):
        return False


def digest(text: str) -> str:
    """Hash a random secret. A fast hash is enough, since no dictionary holds it."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _as_bytes(password: str) -> bytes:
    """Normalise and encode a password, because keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


@cache
def _dummy_hash() -> str:
    return hash_password(secrets.token_hex(16))
