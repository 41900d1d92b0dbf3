"""Matching headers and prose against the patterns of `cues.yaml`, and against a target's own."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from harmonizer.memo import remembered
from harmonizer.prepass.headers.lexicon import translated

_SYMBOLS = str.maketrans(
    {"θ": " theta ", "Θ": " theta ", "ψ": " psi ", "Ψ": " psi ", "−": "-", "–": "-", "^": ""}
)
_UNIT_WITH_CAPITAL = re.compile(r"[kMh]Pa|(?<![A-Za-z])(pF|pH|mV|[mdu]S)(?![a-z])")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_SEPARATORS = re.compile(r"[\s_()\[\]{},;:@*#=]+|(?<!\d)\.|\.(?!\d)|(?<=[A-Za-z])-(?=[A-Za-z])")


@lru_cache(maxsize=8192)
def words(text: str) -> str:
    """Lower-case a text, and turn camelCase, underscores and dots into spaces.

    >>> words("SoilMatricPot_82.5cm.kPa"), words("m³/m³ VWC (Port 2)")
    ('soil matric pot 82.5cm kpa', 'm3/m3 vwc port 2')
    """
    text = unicodedata.normalize("NFKC", text).translate(_SYMBOLS)
    text = _UNIT_WITH_CAPITAL.sub(lambda unit: f" {unit[0].lower()} ", text)
    return " ".join(_SEPARATORS.sub(" ", _CAMEL.sub(" ", text)).lower().split())


@lru_cache(maxsize=8192)
def _spellings(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((words(text), translated(words(text)))))


@cache
def _shared_entries() -> dict[str, Any]:
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    entries: dict[str, Any] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return entries


def as_words(patterns: Sequence[str]) -> re.Pattern[str]:
    """One pattern that finds any of these as whole words."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(patterns) or '(?!)'})(?![a-z])")


class Cues:
    """The shared entries, with a target's own patterns added to them."""

    def __init__(self, own: Mapping[str, Sequence[str]] | None = None) -> None:
        self._own = own or {}
        self.says = lru_cache(maxsize=16384)(self._says)
        self.rank = lru_cache(maxsize=16384)(self._rank)

    def _patterns(self, entry: str) -> list[str]:
        return [*_shared_entries().get(entry, ()), *self._own.get(entry, ())]

    @remembered
    def pattern(self, entry: str) -> re.Pattern[str]:
        return as_words(self._patterns(entry))

    def _says(self, text: str, *entries: str) -> bool:
        """Whether a pattern of one of the entries stands among the text's words."""
        return any(self.pattern(entry).search(each) for entry in entries for each in _spellings(text))

    def _rank(self, header: str, entry: str) -> int | None:
        """The index of the entry's first pattern that matches the whole header, or None."""
        patterns = enumerate(self._patterns(entry))
        return next(
            (at for at, each in patterns for text in _spellings(header) if re.fullmatch(each, text)), None
        )

    def headers_of(self, headers: Iterable[str], entry: str) -> list[str]:
        """The headers that an entry matches in full, best first."""
        ranks = {header: found for header in headers if (found := self.rank(header, entry)) is not None}
        return sorted(ranks, key=ranks.__getitem__)


SHARED = Cues()
pattern, says, rank, headers_of = SHARED.pattern, SHARED.says, SHARED.rank, SHARED.headers_of


@cache
def _members(entry: str) -> dict[str, re.Pattern[str]]:
    return {name: as_words(patterns) for name, patterns in _shared_entries()[entry].items()}


def named(text: str, entry: str) -> list[str]:
    """The members of an entry, such as `manipulations`, that the text mentions."""
    return [name for name, found in _members(entry).items() if found.search(words(text))]


def role_of(header: str, roles: Iterable[str]) -> str | None:
    """The first of the roles, each an entry, that a header names.

    >>> role_of("DepthBtm", ["top", "bottom"]), role_of("Breitengrad", ["latitude", "longitude"])
    ('bottom', 'latitude')
    """
    return next((role for role in roles if says(header, role)), None)
