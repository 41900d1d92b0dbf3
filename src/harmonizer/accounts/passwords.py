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
_turns = threading.Semaphore(2)
"""Each hash takes 64 MB, so a flood of logins must queue."""


def hash_password(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise HarmonizerError(f"A password needs {SHORTEST} to {LONGEST:,} characters. Choose another.")
    with _turns:
        return _hasher.hash(_as_bytes(password))


def matches(password: str, stored: str | None) -> bool:
    """It takes as long with no stored hash, so the time does not tell which users exist."""
    against = stored or _decoy()
    try:
        with _turns:
            return _hasher.verify(against, _as_bytes(password))
    except (VerificationError, InvalidHashError):
        return False


def digest(text: str) -> str:
    """Enough for a random secret, which no dictionary holds."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _as_bytes(password: str) -> bytes:
    """Keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


@cache
def _decoy() -> str:
    return hash_password(secrets.token_hex(16))
