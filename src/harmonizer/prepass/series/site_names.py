"""Recognising the name of a site under its other spellings."""

import re
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=8192)
def _parts(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", name)


@lru_cache(maxsize=8192)
def folded(name: str) -> str:
    """A site's name without what differs between its spellings.

    >>> folded("ER-PHS 01") == folded("er_phs1")
    True
    """
    parts = _parts(name.casefold())
    return "".join(f"{part.lstrip('0')}." if part.isdigit() else part for part in parts)


def mentioned(names: Iterable[str], text: str) -> str | None:
    """The longest of the names that stands in the text as whole words."""

    lowered = text.lower()

    def stands_in(name: str) -> bool:
        parts = _parts(name)
        if not all(part.lower() in lowered for part in parts):
            return False
        spelled = r"[\W_]*".join(map(re.escape, parts))
        return bool(parts and re.search(rf"(?<![^\W_]){spelled}(?![^\W_])", text, re.IGNORECASE))

    return max(filter(stands_in, names), key=len, default=None)
