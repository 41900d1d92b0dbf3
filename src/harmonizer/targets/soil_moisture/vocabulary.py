"""Matching headers and prose against `vocabulary.yaml`."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

_SYMBOLS = str.maketrans(
    {"θ": " theta ", "Θ": " theta ", "ψ": " psi ", "Ψ": " psi ", "−": "-", "–": "-", "^": ""}
)
_UNIT_WITH_CAPITAL = re.compile(r"[kMh]Pa|(?<![A-Za-z])(pF|pH|mV|[mdu]S)(?![a-z])")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_SEPARATORS = re.compile(r"[\s_()\[\]{},;:@*#=]+|(?<!\d)\.|\.(?!\d)|(?<=[A-Za-z])-(?=[A-Za-z])")


@lru_cache(maxsize=8192)
def words(text: str) -> str:
    """
    >>> words("SoilMatricPot_82.5cm.kPa"), words("m³/m³ VWC (Port 2)")
    ('soil matric pot 82.5cm kpa', 'm3/m3 vwc port 2')
    """
    text = unicodedata.normalize("NFKC", text).translate(_SYMBOLS)
    text = _UNIT_WITH_CAPITAL.sub(lambda unit: f" {unit[0].lower()} ", text)
    return " ".join(_SEPARATORS.sub(" ", _CAMEL.sub(" ", text)).lower().split())


@cache
def _entries() -> dict[str, Any]:
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    entries: dict[str, Any] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return entries


def _as_words(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})(?![a-z])|{'%' if '%' in patterns else '(?!)'}")


@cache
def pattern(entry: str) -> re.Pattern[str]:
    return _as_words(_entries()[entry])


@cache
def _named_patterns(entry: str) -> dict[str, re.Pattern[str]]:
    return {name: _as_words(patterns) for name, patterns in _entries()[entry].items()}


def says(text: str, *entries: str) -> bool:
    return any(pattern(entry).search(words(text)) for entry in entries)


def named(text: str, entry: str) -> list[str]:
    """The members of an entry, such as `units`, that the text mentions."""
    return [name for name, found in _named_patterns(entry).items() if found.search(words(text))]


def rank(header: str, entry: str) -> int | None:
    """The place of the first pattern that is the whole header."""
    return next((at for at, each in enumerate(_entries()[entry]) if re.fullmatch(each, words(header))), None)


def headers_of(headers: Iterable[str], entry: str) -> list[str]:
    """Those that an entry matches whole, best first."""
    ranks = {header: found for header in headers if (found := rank(header, entry)) is not None}
    return sorted(ranks, key=ranks.__getitem__)


def folded(name: str) -> str:
    """A site's name without what differs between its spellings.

    >>> folded("ER-PHS 01") == folded("er_phs1")
    True
    """
    parts = re.findall(r"[^\W\d_]+|\d+", name.casefold())
    return "".join(f"{part.lstrip('0')}." if part.isdigit() else part for part in parts)


def mentioned(names: Iterable[str], text: str) -> str | None:
    """The longest of the names that stands in the text as whole words."""

    def stands_in(name: str) -> bool:
        parts = re.findall(r"[^\W\d_]+|\d+", name)
        spelled = r"[\W_]*".join(map(re.escape, parts))
        return bool(parts and re.search(rf"(?<![^\W_]){spelled}(?![^\W_])", text, re.IGNORECASE))

    return max(filter(stands_in, names), key=len, default=None)
