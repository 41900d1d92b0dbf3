"""Comparing names: exactly, to resolve, and loosely, to rank."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

_SPACING = re.compile(r"[\s_\-‐–]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_WORD = re.compile(r"[^\W_]+")
_PLURAL = re.compile(r"(?<=[^\W\d]{2}[^\Wsui\d])s$")
_STOP_WORDS = frozenset({"a", "an", "and", "at", "by", "from", "in", "of", "or", "sp", "spp", "the", "with"})
# Ontologies add these to make a label precise; people leave them out.
_FILLERS = frozenset(
    {"area", "associated", "biome", "ecosystem", "environment", "environmental", "feature", "habitat"}
    | {"material", "sample", "zone"}
)
_FILLER_WEIGHT = 0.25


def fold(name: str) -> str:
    """Normalise a name's case, underscores, hyphens and spacing.

    >>> fold("Sea_Water") == fold("seawater")
    True
    """
    return _SPACING.sub("", unicodedata.normalize("NFKC", name).casefold())


def words(text: str) -> list[str]:
    """The words that carry meaning: lower case, singular and without accents.

    >>> words("Roots of the woodyWetlands, estuaries")
    ['root', 'woody', 'wetland', 'estuary']
    """
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    found = _WORD.findall(_CAMEL_HUMP.sub(" ", text).lower())
    return [singular(word) for word in found if word not in _STOP_WORDS]


def singular(word: str) -> str:
    """Make a word singular, roughly: for comparing, not for display."""
    if not word.endswith("s"):
        return word
    if word == "leaves":
        return "leaf"
    if len(word) > 5 and word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("shes", "ches", "sses")):
        return word[:-2]
    return _PLURAL.sub("", word)


def similarity(query: Sequence[str], name: Sequence[str]) -> float:
    """How well two lists of words cover each other, from 0 to 1.

    >>> similarity(["desert"], ["desert", "biome"]) > similarity(["desert"], ["desert", "sand"])
    True
    """
    asked, offered = _covered(query, name), _covered(name, query)
    return 2 * asked * offered / (asked + offered) if asked and offered else 0.0


def _covered(these: Sequence[str], by: Sequence[str]) -> float:
    found = total = 0.0
    for word in these:
        weight = _FILLER_WEIGHT if word in _FILLERS else 1.0
        total += weight
        found += weight * (1.0 if word in by else max((likeness(word, other) for other in by), default=0.0))
    return found / total if total else 0.0


@lru_cache(maxsize=100_000)
def likeness(word: str, other: str) -> float:
    """How alike two words are. Above 0 for a typo or another form of the same word.

    >>> likeness("sedimnet", "sediment"), likeness("agriculture", "agricultural"), likeness("sand", "land")
    (0.85, 0.85, 0.0)
    """
    shorter, longer = sorted((word, other), key=len)
    if len(shorter) < 4 or word[0] != other[0]:
        return 0.0
    if len(longer) >= 5 and OSA.distance(word, other) <= (1 if len(shorter) < 9 else 2):
        return 0.85
    stem = shorter[: max(5, len(shorter) - 2)]
    return 0.6 if longer.startswith(stem) and len(longer) - len(stem) <= 5 else 0.0
