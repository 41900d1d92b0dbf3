"""From a table to decisions: an interface, mappings, and questions about the other columns."""

import re
from collections import Counter
from collections.abc import Sequence

from harmonizer.errors import Rejected
from harmonizer.prepass.matching.assignment import Assignment, Claim, assign
from harmonizer.prepass.matching.interfaces import choose_interface
from harmonizer.prepass.matching.match import SETTLED, VETOED, WORTH_ASKING, Match
from harmonizer.prepass.matching.profile import Profile
from harmonizer.prepass.matching.scoring import Scorer
from harmonizer.prepass.matching.search import search_slots
from harmonizer.prepass.matching.vocabulary import Vocabulary, vocabulary_of
from harmonizer.prepass.planning import plan_mapping
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision, Evidence, Refusal
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.steps import UseInterface
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface
from harmonizer.tables import Column, Table

CANDIDATES = 5
CLOSE_SECOND = 0.1
"""A column that lost its slot by less than this is still asked about."""
_DEFINITION = re.compile(
    r"(?:^|[.;,:] | and )(?:[Tt]he )?(?:column )?['\"]?([\w.#-]+)['\"]?(?: is| are| means| gives| ?=) (?=([^.;]+))"
)


def propose_mappings(table: Table, target: Target, context: str, interface: str | None) -> list[Decision]:
    """The interface if none is given, a mapping for each slot that is settled, and a refusal for each other column."""
    profiles = _profiles(table, vocabulary_of(target), context)
    decisions = []
    if interface is None:
        decisions.append(choose_interface(table, profiles, target, context))
        assert isinstance(decisions[0].action, UseInterface)
        interface = decisions[0].action.interface
    scorer = Scorer(target, target.schema.interface(interface))
    assignment = assign(profiles, scorer)
    for claim in sorted(
        assignment.claims.values(), key=lambda claim: (claim.profiles[0].position, claim.shared)
    ):
        try:
            decisions.append(_mapping(claim, assignment, table, scorer, context))
        except Rejected as error:
            decisions += [] if claim.shared else _unplanned(claim, str(error))
    return decisions + [
        _refusal(each, assignment, scorer) for each in profiles if each not in assignment.used
    ]


def rank_slots(
    column: Column, interface: Interface, target: Target, limit: int = CANDIDATES
) -> list[Candidate]:
    """The slots that one column may feed, best first, whatever its neighbours are."""
    profile = Profile(column, 1, vocabulary_of(target).lexicon.read(column.name), column.definition)
    matches = [match for match in Scorer(target, interface).matches(profile) if match.score > VETOED]
    # Shared words are a far weaker sign than a phrase that the whole header bears out.
    similar = [
        each.model_copy(update={"confidence": round((each.confidence or 0) * WORTH_ASKING, 2)})
        for each in search_slots(column.name, target, interface, limit)
    ]
    ranked = sorted(
        [*(match.candidate() for match in matches), *similar], key=lambda each: -(each.confidence or 0)
    )
    return list(_distinct(ranked))[:limit]


def _profiles(table: Table, vocabulary: Vocabulary, context: str) -> list[Profile]:
    wordings = [vocabulary.lexicon.read(column.name) for column in table.columns]
    edges = Counter(word for each in wordings if len(each.written) > 1 for word in _edges(list(each.written)))
    affixes = frozenset(word for word, count in edges.items() if count >= max(4, len(wordings) / 3))
    defined = {
        name.casefold(): text
        for line in (context, *table.preamble)
        for name, text in _DEFINITION.findall(line)
    }
    return [
        Profile(
            column,
            at,
            wording,
            column.definition or defined.get(column.name.casefold(), ""),
            affixes - vocabulary.meaningful,
        )
        for at, (column, wording) in enumerate(zip(table.columns, wordings, strict=True))
    ]


def _edges(words: list[str]) -> set[str]:
    return {words[0], words[-1]}


def _mapping(claim: Claim, assignment: Assignment, table: Table, scorer: Scorer, context: str) -> Decision:
    columns = [profile.name for profile in claim.profiles]
    interface, first = scorer.interface, claim.matches[0]
    step = plan_mapping(
        table, columns, interface.slots[claim.slot], interface, scorer.target, context, claim.roles
    )
    assumption = " ".join(filter(None, (step.assumption, first.assumption)))
    others = [match for match in assignment.matches[first.profile] if VETOED < match.score <= first.score]
    return Decision(
        action=step.model_copy(update={"assumption": assumption, "shared": claim.shared}),
        author="prepass",
        evidence=tuple(
            Evidence(source=match.source, quote_or_paraphrase=f"{match.profile.name}: {match.reason}")
            for match in claim.matches
        ),
        confidence=round(claim.score, 2),
        candidates=_candidates([first, *others]),
    )


def _unplanned(claim: Claim, reason: str) -> list[Decision]:
    candidates = (claim.matches[0].candidate(),)
    refusals = (Refusal(subject=subjects.column(profile.name), reason=reason) for profile in claim.profiles)
    return [Decision(action=refusal, author="prepass", candidates=candidates) for refusal in refusals]


def _refusal(profile: Profile, assignment: Assignment, scorer: Scorer) -> Decision:
    matches = assignment.matches[profile]
    live = [match for match in matches if _is_live(match, assignment)]
    reason = (
        _question(live, assignment) if live else _dismissal(profile, matches, assignment, scorer.vocabulary)
    )
    candidates = _candidates([*live, *(match for match in matches if match.score > VETOED)]) if live else ()
    return Decision(
        action=Refusal(subject=subjects.column(profile.name), reason=reason),
        author="prepass",
        confidence=candidates[0].confidence if candidates else None,
        candidates=candidates,
    )


def _is_live(match: Match, assignment: Assignment) -> bool:
    """Whether a curator might well choose this slot, given what the other columns have taken."""
    winner = assignment.claims.get(match.slot)
    if match.entry.get("minor"):
        return False
    if winner is None or winner.shared:
        return match.score >= WORTH_ASKING
    if any(match.profile.repeats(each) for each in winner.profiles) or (
        match.entry.role and not winner.roles
    ):
        return False
    return match.score >= max(SETTLED, winner.score - CLOSE_SECOND)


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


def _dismissal(
    profile: Profile, matches: Sequence[Match], assignment: Assignment, vocabulary: Vocabulary
) -> str:
    if not profile.texts:
        return "It holds no values."
    if matches and matches[0].score >= WORTH_ASKING and matches[0].slot in assignment.claims:
        return f"{matches[0].slot} is filled from {_names(assignment.claims[matches[0].slot].profiles)}."
    if vetoes := vocabulary.vetoes_in(profile.wording.words):
        return f"It seems to be about {max(vetoes, key=lambda veto: len(veto[0]))[1]}."
    return "No slot of this interface fits its header and values."


def _candidates(matches: Sequence[Match]) -> tuple[Candidate, ...]:
    return _distinct([match.candidate() for match in matches])[:CANDIDATES]


def _distinct(candidates: Sequence[Candidate]) -> tuple[Candidate, ...]:
    first: dict[str, Candidate] = {}
    for candidate in candidates:
        first.setdefault(candidate.value, candidate)
    return tuple(first.values())


def _names(profiles: Sequence[Profile]) -> str:
    shown = ", ".join(repr(profile.name) for profile in profiles[:3])
    return f"{shown} and {len(profiles) - 3} more" if len(profiles) > 3 else shown
