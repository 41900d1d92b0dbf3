"""From a table to decisions: an interface, mappings, and questions about the other columns."""

from harmonizer.errors import Rejected
from harmonizer.prepass.matching.assignment import Assignment, Claim, assign
from harmonizer.prepass.matching.identifier import doubt_about_name
from harmonizer.prepass.matching.interfaces import choose_interface
from harmonizer.prepass.matching.match import CANDIDATES, VETOED, WORTH_ASKING, best_candidates
from harmonizer.prepass.matching.profile import Profile, profile_table
from harmonizer.prepass.matching.questions import leave_open
from harmonizer.prepass.matching.scoring import Scorer
from harmonizer.prepass.matching.search import search_slots
from harmonizer.prepass.matching.vocabulary import vocabulary_of
from harmonizer.prepass.planning import plan_mapping
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision, Evidence, Refusal
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface
from harmonizer.tables import Column, Table


def propose_mappings(
    table: Table, target: Target, context: str, interface: str | None, unfiltered: Table | None = None
) -> list[Decision]:
    """Propose the interface if none is given, a mapping for each settled slot, and a refusal for the rest."""
    profiles = profile_table(table, vocabulary_of(target), context, unfiltered)
    decisions = [choose_interface(table, profiles, target, context)] if interface is None else []
    scorer = Scorer(target, target.schema.interface(interface or decisions[0].candidates[0].value))
    assignment = assign(profiles, scorer, context)
    for claim in sorted(assignment.claims.values(), key=lambda each: each.profiles[0].position):
        try:
            decisions.append(_mapping(claim, assignment, table, scorer, context))
        except Rejected as error:
            decisions += [] if claim.shared else _unplanned(claim, str(error))
    return decisions + [
        leave_open(each, assignment, scorer) for each in profiles if each not in assignment.used
    ]


def rank_slots(
    column: Column, interface: Interface, target: Target, limit: int = CANDIDATES
) -> list[Candidate]:
    """The slots that a column may fill, best first, without regard to the other columns."""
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
    return list(best_candidates(ranked, limit))


def _mapping(claim: Claim, assignment: Assignment, table: Table, scorer: Scorer, context: str) -> Decision:
    columns = [profile.name for profile in claim.profiles]
    interface, first = scorer.interface, claim.matches[0]
    step = plan_mapping(
        table, columns, interface.slots[claim.slot], interface, scorer.target, context, claim.roles
    )
    matches = (match for found in assignment.matches.values() for match in found)
    doubt = doubt_about_name(first, matches) if interface.slots[claim.slot].identifier else ""
    assumption = " ".join(filter(None, (step.assumption, first.assumption, doubt)))
    others = [match for match in assignment.matches[first.profile] if VETOED < match.score <= first.score]
    return Decision(
        action=step.model_copy(update={"assumption": assumption, "shared": claim.shared}),
        author="prepass",
        evidence=tuple(
            Evidence(source=match.source, quote_or_paraphrase=f"{match.profile.name}: {match.reason}")
            for match in claim.matches
        ),
        confidence=round(claim.score, 2),
        candidates=best_candidates(match.candidate() for match in (first, *others)),
    )


def _unplanned(claim: Claim, reason: str) -> list[Decision]:
    candidates = (claim.matches[0].candidate(),)
    refusals = (Refusal(subject=subjects.column(profile.name), reason=reason) for profile in claim.profiles)
    return [Decision(action=refusal, author="prepass", candidates=candidates) for refusal in refusals]
