"""Which column names the rows.

The name links a sample to its sequences, so it must not move between columns unasked. It is taken without
a question only if no other column could be it, whatever a blank cell, a repeated row or a filter changes.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from harmonizer.prepass.matching.match import EXACT, SETTLED, Match
from harmonizer.prepass.matching.profile import Profile
from harmonizer.prepass.matching.vocabulary import SCHEMA_STRENGTH, Entry, Vocabulary
from harmonizer.wording import quoted

_ACCESSION = re.compile(
    r"(?:[SED]R[RXSP]|SAM[NED][AG]?|PRJ[A-Z]{2}|GSM|G[abps]|mgm)\d{5,}(?:\.\d)?|[ACGT]{6,}"
)
_NAME_LIKE = 0.45


def as_identifier(
    profile: Profile, entry: Entry, by_header: Match | None, vocabulary: Vocabulary
) -> Match | None:
    """Score a column as the rows' names, from its header and from how well it tells them apart."""
    if not profile.texts:
        return by_header
    match, header_score = by_header, by_header.score if by_header else 0
    if header_score < SETTLED and _holds_names(profile):
        match = _by_uniqueness(profile, entry, by_header, vocabulary)
    if match is None:
        return None
    match = replace(match, header_score=header_score)
    if profile.is_joined:
        match = match.times(0.9, "but it is from another table than the samples")
    if not profile.is_distinct:
        is_plain = header_score >= 0.98 * SCHEMA_STRENGTH and (
            profile.uniqueness >= 0.9 or len(profile.column) < 10
        )
        factor = (
            0.55
            if profile.uniqueness < 0.5
            else 1
            if is_plain
            else 0.8
            if profile.uniqueness >= 0.9
            else 0.76
        )
        return match.times(factor, "but some of its values repeat or are missing")
    if match.score < EXACT and profile.share(_ACCESSION.fullmatch) > 0.5:
        return match.times(0.75, "but its values look like an archive's accessions")
    if match.score < EXACT and profile.share(str.isdigit) == 1:
        return match.times(0.85, "its values tell the rows apart, but are only numbers")
    return match.times(1, "its values tell the rows apart")


def doubt_about_name(chosen: Match, matches: Iterable[Match]) -> str:
    """Name the other columns that could hold the names, as an assumption. Blank if there are none."""

    def could_be_it(other: Match) -> bool:
        if other.header_score >= max(chosen.header_score, SETTLED):
            return True
        if chosen.header_score < SETTLED:
            return other.profile.is_distinct and other.score >= _NAME_LIKE
        # A header that is the slot's own name, as in a template, leaves no doubt.
        return (
            chosen.profile.name.strip("*") != chosen.slot
            and other.profile.is_distinct
            and other.header_score >= SETTLED
        )

    others = (
        each for each in matches if each.slot == chosen.slot and not each.profile.repeats(chosen.profile)
    )
    rivals = sorted(each.profile.name for each in others if each.profile.texts and could_be_it(each))
    return (
        f"{quoted(rivals[:4], ' or ')} could be the name too. It must be the one that the data files use."
        * bool(rivals)
    )


def _holds_names(profile: Profile) -> bool:
    return (
        profile.is_distinct
        and profile.is_whole
        and profile.dates < 0.5
        and profile.share(lambda text: text.count(" ") < 4) > 0.5
    )


def _by_uniqueness(
    profile: Profile, entry: Entry, by_header: Match | None, vocabulary: Vocabulary
) -> Match | None:
    """Score a column of unique names whose header says little or nothing."""
    words, first = profile.wording.words, profile.position == 0
    if by_header and by_header.score >= _NAME_LIKE:
        return replace(by_header, score=0.86 if first else 0.82)
    if len(profile.column) < 3:
        return by_header
    if first and profile.numeric < 1:
        return Match(profile, entry, 0.8, ("it is the first column",), "sheet")
    if words & vocabulary.lexicon.identifying and not vocabulary.vetoes_in(words):
        return Match(profile, entry, 0.75, ("the header speaks of a name or a code",), "sheet")
    if profile.numeric == 0 and profile.share(lambda text: " " not in text and len(text) < 40) == 1:
        return Match(profile, entry, _NAME_LIKE, ("its values look like codes",), "sheet")
    return by_header
