"""A column's claim to a slot, and the scale on which claims are scored."""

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


@dataclass(frozen=True)
class Match:
    profile: Profile
    entry: Entry
    score: float
    reasons: tuple[str, ...]
    source: str = "vocabulary"
    level: str = ""
    """That of the phrase that matched, if one did."""

    @property
    def slot(self) -> str:
        return self.entry.slot

    @property
    def reason(self) -> str:
        text = "; ".join(filter(None, self.reasons))
        return f"{text[0].upper()}{text[1:]}."

    @property
    def assumption(self) -> str:
        return self.entry.get("assumption") if self.level == "assumed" else ""

    def times(self, factor: float, reason: str) -> "Match":
        return replace(self, score=self.score * factor, reasons=(*self.reasons, reason))

    def candidate(self) -> Candidate:
        return Candidate(value=self.slot, confidence=round(self.score, 2), reason=self.reason)


def by_score(match: Match) -> float:
    return match.score
