"""Decisions for columns that got no slot: a question with candidates, or the reason that none fits."""

from collections.abc import Sequence

from harmonizer.prepass.matching.assignment import Assignment
from harmonizer.prepass.matching.fit import WRONG
from harmonizer.prepass.matching.match import SETTLED, VETOED, WORTH_ASKING, Match, best_candidates, by_score
from harmonizer.prepass.matching.profile import Profile
from harmonizer.prepass.matching.scoring import Scorer
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision, Refusal

CLOSE_SECOND = 0.1
"""A column that lost its slot by less than this is still asked about."""


def leave_open(profile: Profile, assignment: Assignment, scorer: Scorer) -> Decision:
    subject, matches = subjects.column(profile.name), assignment.matches[profile]
    live = [match for match in matches if _is_live(match, assignment, scorer)]
    if not live:
        reason = _dismissal(profile, assignment, scorer)
        return Decision(action=Refusal(subject=subject, reason=reason), author="prepass")
    offered = [_contested(match, assignment) for match in matches if match.score > VETOED]
    candidates = best_candidates(match.candidate() for match in sorted(offered, key=by_score, reverse=True))
    return Decision(
        action=Refusal(subject=subject, reason=_question(live, assignment)),
        author="prepass",
        confidence=candidates[0].confidence,
        candidates=candidates,
    )


def _is_live(match: Match, assignment: Assignment, scorer: Scorer) -> bool:
    """Whether a curator might well choose this slot, given what the other columns have taken."""
    if match.entry.get("minor") or match.score <= VETOED:
        return False
    winner = assignment.claims.get(match.slot)
    if winner is None or winner.shared:
        return match.score >= WORTH_ASKING or _is_long_shot(match, assignment, scorer)
    if scorer.interface.slots[match.slot].identifier:
        # The name's own assumption asks about its rivals, but names that repeat need a way out.
        return match.score >= SETTLED and match.profile.is_distinct and not winner.profiles[0].is_distinct
    is_spare_part = match.entry.role and not winner.roles
    if is_spare_part or match.score < max(SETTLED, winner.score - CLOSE_SECOND):
        return False
    return not any(match.profile.repeats(each) for each in winner.profiles)


def _is_long_shot(match: Match, assignment: Assignment, scorer: Scorer) -> bool:
    """Whether to ask about a weak match, because its slot is required and nothing speaks against it."""
    unclaimed = scorer.interface.slots[match.slot].required and match.slot not in assignment.rivals
    return unclaimed and match.level in ("is", "likely") and not match.entry.role and match.objection > WRONG


def _contested(match: Match, assignment: Assignment) -> Match:
    """Lower a match's score if another column fills its slot, or competes for it."""
    if winner := assignment.claims.get(match.slot):
        return match.times(0.5, f"but it is filled from {_names(winner.profiles)}")
    if match.profile in assignment.rivals.get(match.slot, ()):
        return match.times(0.6, "but another column suits it as well")
    return match


def _question(live: Sequence[Match], assignment: Assignment) -> str:
    best = live[0]
    if best.profile in assignment.rivals.get(best.slot, ()):
        others = [each for each in assignment.rivals[best.slot] if each is not best.profile]
        return f"It competes with {_names(others)} for {best.slot}."
    if winner := assignment.claims.get(best.slot):
        return f"It suits {best.slot} nearly as well as {_names(winner.profiles)}, from which it is filled."
    if best.entry.role and best.score >= SETTLED:
        return f"It looks like the {best.entry.role} for {best.slot}, but the other parts were not found."
    if best.score >= SETTLED and len(live) > 1:
        return f"It suits {best.slot} and {live[1].slot} equally well."
    return f"It may be {best.slot}. {best.reason}"


def _dismissal(profile: Profile, assignment: Assignment, scorer: Scorer) -> str:
    if not profile.texts:
        return "It holds no values."
    for match in assignment.matches[profile]:
        if match.score >= WORTH_ASKING and match.slot in assignment.claims:
            return f"{match.slot} is filled from {_names(assignment.claims[match.slot].profiles)}."
    if vetoes := scorer.vocabulary.vetoes_in(profile.wording.words):
        return f"It seems to be about {max(vetoes, key=lambda veto: len(veto[0]))[1]}."
    return "No slot of this interface fits its header and values."


def _names(profiles: Sequence[Profile]) -> str:
    shown = ", ".join(repr(profile.name) for profile in profiles[:3])
    return f"{shown} and {len(profiles) - 3} more" if len(profiles) > 3 else shown
