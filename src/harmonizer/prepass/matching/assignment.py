"""Assign slots to columns across the whole table. Columns that tie for a slot become a question."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from harmonizer.prepass.headers.lexicon import listed
from harmonizer.prepass.matching.fit import has_times
from harmonizer.prepass.matching.match import EXACT, SETTLED, Match
from harmonizer.prepass.matching.profile import Profile
from harmonizer.prepass.matching.qualifiers import Qualifiers, twins_of
from harmonizer.prepass.matching.scoring import Scorer
from harmonizer.prepass.matching.vocabulary import Entry
from harmonizer.recipe.convert.roles import VALUE, misfit_of_roles

MARGIN = 0.025
"""Two scores closer than this are a tie."""
_WITH_UNIT = (VALUE, "unit")
_GATHERING = ("factors", "measurements")
"""Kinds of slot that take any number of columns."""


@dataclass(frozen=True)
class Claim:
    """Columns that would together fill a slot."""

    matches: tuple[Match, ...]
    unit_column: Profile | None = None
    shared: bool = False

    @property
    def slot(self) -> str:
        return self.matches[0].slot

    @property
    def score(self) -> float:
        return min(match.score for match in self.matches)

    @property
    def profiles(self) -> list[Profile]:
        return [*(match.profile for match in self.matches), *filter(None, [self.unit_column])]

    @property
    def roles(self) -> tuple[str, ...]:
        if self.unit_column:
            return _WITH_UNIT
        return tuple(match.entry.role for match in self.matches if match.entry.role)


@dataclass
class Assignment:
    matches: dict[Profile, list[Match]]
    claims: dict[str, Claim] = field(default_factory=dict)
    """The winning claim for each slot."""
    rivals: dict[str, list[Profile]] = field(default_factory=dict)
    """The columns that tied for a slot."""
    used: set[Profile] = field(default_factory=set)

    def take(self, claim: Claim) -> None:
        self.claims[claim.slot] = claim
        self.used.update(claim.profiles)

    def is_open(self, claim: Claim) -> bool:
        return (
            claim.slot not in self.claims
            and claim.slot not in self.rivals
            and self.used.isdisjoint(claim.profiles)
        )


def assign(profiles: Sequence[Profile], scorer: Scorer, context: str = "") -> Assignment:
    qualifiers = Qualifiers(scorer, profiles, context)
    result = Assignment(
        {
            each: qualifiers.applied(scorer.matches(each)) if each.texts and not each.column.is_aside else []
            for each in profiles
        }
    )
    by_slot: dict[str, list[Match]] = defaultdict(list)
    for matches in result.matches.values():
        for match in matches:
            if match.score >= SETTLED:
                by_slot[match.slot].append(match)
    claims = {slot: list(_claims(matches, scorer, result)) for slot, matches in by_slot.items()}
    for claim in sorted((claim for each in claims.values() for claim in each), key=_priority):
        if result.is_open(claim):
            _settle(claim, claims, scorer, result)
    _add_unit_columns(result, scorer)
    _add_times_of_day(result, scorer)
    _add_shared_identifier(result, scorer)
    return result


def _priority(claim: Claim) -> tuple[float, str]:
    # A set of parts, such as a top and a bottom depth, outranks what each column could fill alone.
    return -(claim.score + 0.1 * (len(claim.matches) > 1)), claim.matches[0].profile.name


def _claims(matches: list[Match], scorer: Scorer, result: Assignment) -> Iterator[Claim]:
    entry = scorer.vocabulary.entry(matches[0].slot)
    wholes = [Claim((match,)) for match in matches if not match.entry.role]
    if entry.get("combine") and _prefers_parts(entry, wholes, scorer):
        found = {match.entry.role for match in matches}
        extras = [
            role
            for group in listed(entry.get("extras"))
            if set(group.split()) <= found
            for role in group.split()
        ]
        for roles in listed(entry.get("combine")):
            parts = [
                _ranked([match for match in matches if match.entry.role == role])
                for role in (*roles.split(), *extras)
            ]
            chosen = tuple(ranked[0] for ranked in parts if ranked)
            if len({match.profile for match in chosen}) < len(parts):
                continue
            tied = [each.profile for ranked in parts for each in ranked[1:] if _ties(ranked[0], each)]
            if tied and not entry.get("any_rival"):
                if wholes:
                    break
                result.rivals[entry.slot] = [*(match.profile for match in chosen), *tied]
            yield Claim(chosen)
            return
    yield from wholes


def _prefers_parts(entry: Entry, wholes: list[Claim], scorer: Scorer) -> bool:
    if entry.get("prefer") != "parts":
        return not wholes
    # A column under the slot's own name is meant for it, unless it gives one depth where a layer has two.
    named = [claim.matches[0].profile for claim in wholes if claim.matches[0].source == "schema"]
    return not named or (scorer.environment.solid and named[0].numeric >= 0.5)


def _ranked(matches: list[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: (-match.score, match.profile.name))


def _ties(best: Match, other: Match) -> bool:
    if best.score >= EXACT > other.score:
        return False
    return best.score - other.score < MARGIN and not best.profile.repeats(other.profile)


def _settle(claim: Claim, claims: dict[str, list[Claim]], scorer: Scorer, result: Assignment) -> None:
    slot, best = scorer.interface.slots[claim.slot], claim.matches[0]
    if len(claim.matches) > 1:
        result.take(claim)
        return
    if _is_torn(best, claims, result):
        return
    others = [each.matches[0] for each in claims[claim.slot] if each is not claim and result.is_open(each)]
    if scorer.target.rule(scorer.interface, slot).kind in _GATHERING:
        gathered = [best, *(each for each in others if each is result.matches[each.profile][0])]
        result.take(Claim(tuple(sorted(gathered, key=lambda match: match.profile.position))))
        return
    # The rivals of a name become an assumption on its mapping.
    if not slot.identifier and (
        twins := [each for each in twins_of(best, result.matches, scorer) if each not in result.used]
    ):
        result.rivals[claim.slot] = [best.profile, *twins]
        return
    tied = [] if slot.identifier else [each for each in others if _ties(best, each)]
    # A rival that fits another slot steps aside, as a water depth does beside a sampling depth.
    staying = [each for each in (best, *tied) if not _elsewhere(each, result)] if tied else [best]
    if len(staying) == 1:
        result.take(Claim((staying[0],)))
    else:
        result.rivals[claim.slot] = [each.profile for each in (best, *tied)]


def _elsewhere(match: Match, result: Assignment) -> list[Match]:
    """The other free slots that the column could fill alone."""
    return [
        other
        for other in result.matches[match.profile]
        if other.slot != match.slot and other.score >= SETTLED and not other.entry.role
        if result.is_open(Claim((other,)))
    ]


def _is_torn(match: Match, claims: dict[str, list[Claim]], result: Assignment) -> bool:
    """Whether the column suits another slot just as well, which no other column wants as much."""
    return match.score < EXACT and any(
        abs(match.score - other.score) < MARGIN / 2
        and not any(
            each.score >= other.score and match.profile not in each.profiles for each in claims[other.slot]
        )
        for other in _elsewhere(match, result)
    )


def _add_unit_columns(result: Assignment, scorer: Scorer) -> None:
    marks = scorer.lexicon.unit_column
    units = [
        each
        for each in result.matches
        if each not in result.used and each.wording.words & marks and each.texts
    ]
    for claim in list(result.claims.values()):
        value = claim.matches[0].profile
        kind = scorer.target.rule(scorer.interface, scorer.interface.slots[claim.slot]).kind
        if len(claim.matches) > 1 or value.unit or misfit_of_roles(kind, _WITH_UNIT):
            continue
        for unit in units:
            about = unit.wording.words - marks
            beside = about <= value.wording.words and unit.position == value.position + 1
            if unit not in result.used and (beside or (about and about == value.wording.words - {"value"})):
                result.take(Claim(claim.matches, unit_column=unit))
                break


def _add_times_of_day(result: Assignment, scorer: Scorer) -> None:
    for name in scorer.interface.slots:
        entry = scorer.vocabulary.entry(name)
        date = result.claims.get(entry.get("time_of"))
        if date and not date.roles and name not in result.claims and has_times(date.matches[0].profile):
            reason = f"the values of {date.slot} also give a time of day"
            match = Match(date.matches[0].profile, entry, date.score, (reason,), "sheet")
            result.take(Claim((match,), shared=True))


def _add_shared_identifier(result: Assignment, scorer: Scorer) -> None:
    """Name the samples by a column already in use, such as a mouse or a site, if no other names them."""
    key = scorer.interface.identifier
    if key is None or key.name in result.claims:
        return
    matches = _ranked(
        [match for found in result.matches.values() for match in found if match.slot == key.name]
    )
    if matches and matches[0].score >= SETTLED and matches[0].profile in result.used:
        result.take(Claim((matches[0],), shared=True))
