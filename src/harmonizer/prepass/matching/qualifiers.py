"""What the rest of a sheet, or its study, says against a header that looks plain by itself."""

import re
from collections.abc import Iterable, Mapping, Sequence

from harmonizer.prepass.headers.lexicon import listed, plain_words
from harmonizer.prepass.matching.fit import DOUBTFUL
from harmonizer.prepass.matching.match import EXACT, SETTLED, Match
from harmonizer.prepass.matching.profile import Profile
from harmonizer.prepass.matching.scoring import Scorer


class Qualifiers:
    """The entries of `qualifiers.yaml` that hold for one sheet. Each turns a match into a question."""

    def __init__(self, scorer: Scorer, profiles: Sequence[Profile], context: str) -> None:
        self.lexicon, self.interface = scorer.lexicon, scorer.interface
        self.profiles, self.prose = profiles, f" {' '.join(plain_words(context))} "
        self.entries = [
            each
            for each in scorer.vocabulary.qualifiers
            if scorer.interface.name in each["interfaces"].split() and self._holds(each)
        ]

    def applied(self, matches: list[Match]) -> list[Match]:
        return sorted(map(self._qualified, matches), key=lambda match: (-match.score, match.slot))

    def _holds(self, entry: Mapping[str, str]) -> bool:
        if "beside" not in entry and "context" not in entry:
            return True
        phrases = (" ".join(plain_words(each)) for each in listed(entry.get("context", "")))
        return any(f" {each} " in self.prose for each in phrases) or any(
            self._says(each, entry.get("beside", "")) for each in self.profiles
        )

    def _says(self, profile: Profile, phrases: str) -> bool:
        return any(bag <= profile.wording.words for bag in self.lexicon.bags(phrases))

    def _is_among(self, profile: Profile, phrases: str) -> bool:
        """Whether most other measurements of the column's own table have one of the phrases."""
        others = [
            each
            for each in self.profiles
            if each is not profile and each.numeric >= 0.5 and _origin(each) == _origin(profile)
        ]
        return 2 * sum(self._says(each, phrases) for each in others) > len(others)

    def _qualified(self, match: Match) -> Match:
        profile = match.profile
        for entry in self.entries if match.score >= SETTLED else ():
            if (
                (match.slot in entry["slots"].split() if "slots" in entry else profile.numeric >= 0.5)
                and (match.score < EXACT or "exact_too" in entry)
                and re.search(entry.get("looks", ""), profile.name)
                and ("among" not in entry or self._is_among(profile, entry["among"]))
                and ("header" not in entry or self._says(profile, entry["header"]))
                and not self._says(profile, entry.get("unless", ""))
                and len(profile.texts) >= int(entry.get("values", 0))
            ):
                return match.times(DOUBTFUL, f"but it may be {entry['means']}")
        return match


def _origin(profile: Profile) -> list[tuple[str, str]]:
    return [(each.file, each.sheet) for each in profile.column.sources[:1]]


def twins_of(match: Match, profiles: Iterable[Profile], scorer: Scorer) -> list[Profile]:
    """Find columns that differ from a measurement's in one unexplained word: `pH_int` from `pH_sup`."""
    own, lexicon = match.profile, scorer.lexicon
    known = (
        scorer.environment.own
        | scorer.vocabulary.meaningful
        | lexicon.harmless
        | lexicon.harmless_for_numbers
    )
    phrases = scorer.vocabulary.phrases[match.slot]
    explained = known.union(match.entry.allowed, *(each.words for each in phrases))

    def is_twin(other: Profile) -> bool:
        ours, theirs = own.wording.words - other.wording.words, other.wording.words - own.wording.words
        is_aside = any(subject in lexicon.asides for _, subject in scorer.vocabulary.vetoes_in(theirs))
        return (
            len(ours) == len(theirs) == 1 and not ours <= explained and not is_aside and other.numeric >= 0.5
        )

    return [each for each in profiles if own.numeric >= 0.5 and is_twin(each) and not each.repeats(own)]
