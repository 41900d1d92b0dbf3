"""A column's claim to a slot, and the scale on which claims are scored."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from harmonizer.prepass.matching.profile import Profile
from harmonizer.prepass.matching.vocabulary import Entry
from harmonizer.recipe.model import Candidate

EXACT = 0.995
"""The score of a header that is the slot's name or title."""
SETTLED = 0.72
"""From this score a column is mapped without asking."""
WORTH_ASKING = 0.39
VETOED = 0.15
CANDIDATES = 5


@dataclass(frozen=True)
class Match:
    profile: Profile
    entry: Entry
    score: float
    reasons: tuple[str, ...]
    source: str = "vocabulary"
    level: str = ""
    """The level of the phrase that matched, if one did."""
    header_score: float = 0
    """For the rows' names, the score of the header alone."""
    objection: float = 1
    """The smallest factor by which the score has been cut."""

    @property
    def slot(self) -> str:
        return self.entry.slot

    @property
    def reason(self) -> str:
        text = "; ".join(filter(None, self.reasons))
        return f"{text[0].upper()}{text[1:]}."

    @property
    def assumption(self) -> str:
        if self.level != "assumed" or re.search(self.entry.get("unless") or "(?!)", self.profile.name):
            return ""
        return self.entry.get("assumption")

    def times(self, factor: float, reason: str) -> "Match":
        return replace(
            self,
            score=self.score * factor,
            reasons=(*self.reasons, reason),
            objection=min(self.objection, factor),
        )

    def candidate(self) -> Candidate:
        return Candidate(value=self.slot, confidence=round(self.score, 2), reason=self.reason)


def by_score(match: Match) -> float:
    return match.score


def best_candidates(ranked: Iterable[Candidate], limit: int = CANDIDATES) -> tuple[Candidate, ...]:
    """The first candidate for each slot."""
    first: dict[str, Candidate] = {}
    for candidate in ranked:
        first.setdefault(candidate.value, candidate)
    return tuple(first.values())[:limit]
