"""Score a column as the rows' identifier. What counts most is that its values are unique."""

import re
from dataclasses import replace

from harmonizer.prepass.matching.match import EXACT, SETTLED, Match
from harmonizer.prepass.matching.profile import Profile
from harmonizer.prepass.matching.vocabulary import Entry, Vocabulary

_ACCESSION = re.compile(
    r"(?:[SED]R[RXSP]|SAM[NED][AG]?|PRJ[A-Z]{2}|GSM|G[abps]|mgm)\d{5,}(?:\.\d)?|[ACGT]{6,}"
)


def as_identifier(
    profile: Profile, entry: Entry, by_header: Match | None, vocabulary: Vocabulary
) -> Match | None:
    if not profile.texts:
        return by_header
    match = by_header
    if (match is None or match.score < SETTLED) and _holds_names(profile):
        match = _by_uniqueness(profile, entry, by_header, vocabulary)
    if match is None:
        return None
    if profile.uniqueness < 1:
        factor = 0.8 if profile.uniqueness >= 0.9 else 0.76 if profile.uniqueness >= 0.5 else 0.55
        return match.times(factor, "but some of its values repeat or are missing")
    if match.score < EXACT and profile.share(_ACCESSION.fullmatch) > 0.5:
        return match.times(0.75, "but its values look like an archive's accessions")
    if match.score < EXACT and profile.share(str.isdigit) == 1:
        return match.times(0.85, "its values are unique, but only numbers")
    if profile.position == 0 and match.level == "likely" and match.score > 0.86:
        match = replace(match, score=0.975)
    return match.times(1, "its values are unique")


def _holds_names(profile: Profile) -> bool:
    return (
        profile.uniqueness == 1
        and profile.is_whole
        and profile.dates < 0.5
        and profile.share(lambda text: text.count(" ") < 4) > 0.5
    )


def _by_uniqueness(
    profile: Profile, entry: Entry, by_header: Match | None, vocabulary: Vocabulary
) -> Match | None:
    """Match a column of unique names as the identifier, even if its header says little or nothing."""
    words, first = profile.wording.words, profile.position == 0
    if by_header and by_header.score >= 0.45:
        return replace(by_header, score=0.86 if first else 0.82)
    if len(profile.column) < 3:
        return by_header
    if first and profile.numeric < 1:
        return Match(profile, entry, 0.8, ("it is the first column",), "sheet")
    if words & vocabulary.lexicon.identifying and not vocabulary.vetoes_in(words):
        return Match(profile, entry, 0.75, ("the header speaks of a name or a code",), "sheet")
    if profile.numeric == 0 and profile.share(lambda text: " " not in text and len(text) < 40) == 1:
        return Match(profile, entry, 0.45, ("its values look like codes",), "sheet")
    return by_header
