"""How well one column suits each slot of an interface."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from harmonizer.prepass.headers.lexicon import Words, fold, listed
from harmonizer.prepass.matching.fit import Fit, fit_unit, fit_values, is_telling, is_typical, member_share
from harmonizer.prepass.matching.identifier import as_identifier
from harmonizer.prepass.matching.match import EXACT, SETTLED, VETOED, Match, by_score
from harmonizer.prepass.matching.profile import Profile
from harmonizer.prepass.matching.search import search_slots
from harmonizer.prepass.matching.vocabulary import STRENGTHS, Entry, Environment, Phrase, vocabulary_of
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface

CONFIRMED_BY_VALUES = 0.93
BY_VALUES_ALONE = {"likely": 0.76, "maybe": 0.45}
_VERBS = {"likely": "usually means", "assumed": "usually means", "maybe": "can mean", "near": "comes near to"}


class Scorer:
    def __init__(self, target: Target, interface: Interface) -> None:
        self.target, self.interface = target, interface
        self.vocabulary = vocabulary_of(target)
        self.lexicon = self.vocabulary.lexicon
        self.environment = self.vocabulary.environments.get(interface.name, Environment())
        self._key = self.vocabulary.entry(interface.identifier.name) if interface.identifier else None
        entries = [self.vocabulary.entry(name) for name in interface.slots]
        self._told_by_values = [
            entry
            for entry in entries
            if entry.get("unnamed") or (interface.slots[entry.slot].enum and not entry.stated)
        ]

    def matches(self, profile: Profile) -> list[Match]:
        """The best match for each slot, and each part of a slot, that the column may feed; best first."""
        by_entry: dict[Entry, list[Match]] = defaultdict(list)
        for match in chain(self._by_name(profile), self._by_header(profile), self._by_definition(profile)):
            by_entry[match.entry].append(match)
        found = [self._with_values(matches) for entry, matches in by_entry.items() if entry is not self._key]
        if self._key:
            by_header = max(by_entry[self._key], key=by_score, default=None)
            found += filter(None, [as_identifier(profile, self._key, by_header, self.vocabulary)])
        if all(match.score < SETTLED for match in found):
            found += chain(self._by_values(profile), self._by_resemblance(profile))
        best = {match.entry: match for match in sorted(found, key=by_score)}
        return sorted(best.values(), key=lambda match: (-match.score, match.slot))

    def _by_name(self, profile: Profile) -> Iterator[Match]:
        spellings = {fold(profile.name), fold(profile.wording.name)}
        for name in sorted(name for each in spellings for name in self.vocabulary.exact.get(each, ())):
            if name in self.interface.slots:
                reason = f"the header is the name of {name}"
                yield Match(profile, self.vocabulary.entry(name), EXACT, (reason,), "schema")

    def _by_header(self, profile: Profile) -> Iterator[Match]:
        wording = profile.wording
        vetoes = self.vocabulary.vetoes_in(wording.words)
        for phrase in self.vocabulary.phrases_in(wording.words):
            if phrase.entry.slot not in self.interface.slots:
                continue
            if phrase.level == "if_in" and profile.unit not in listed(phrase.entry.get("in")):
                continue
            match = self._qualified(_from_phrase(profile, phrase, "the header"), phrase, vetoes)
            if wording.misspelt:
                match = match.times(0.92, "a word seems misspelt or cut short")
            letters_only = all(len(wording.written[word]) == 1 for word in phrase.words)
            if letters_only and not (profile.unit or wording.unit_words):
                match = match.times(self._letter(profile, phrase), "a single letter can mean other things")
            yield match

    def _letter(self, profile: Profile, phrase: Phrase) -> float:
        """The score factor for a header that matches only by single letters.

        Whole numbers under `N` or `n_samples` are more often a treatment's levels or counts. With a number,
        as in `T1` or `C4`, a letter is as often a time point or a kind of plant.
        """
        if any(map(str.isdigit, profile.wording.words - phrase.words)):
            return 0.55
        qualified = not profile.wording.words - phrase.words <= self.environment.own
        counted = profile.numbers and profile.is_whole and (len(profile.texts) < 4 or qualified)
        return 0.55 if counted else 0.9

    def _qualified(self, match: Match, phrase: Phrase, vetoes: list[tuple[Words, str]]) -> Match:
        """Discount a match for each word of the header that its phrase leaves unexplained."""
        written, extra = match.profile.wording.written, match.profile.wording.words - phrase.words
        for veto, subject in vetoes:
            if not veto <= phrase.words | phrase.entry.allowed:
                return match.times(VETOED, f"but {written[min(veto & extra)]!r} makes it about {subject}")
        for word in sorted(extra):
            factor = self._qualifier(word, phrase, match.profile)
            match = match.times(factor, f"but it also says {written[word]!r}" if factor < 0.9 else "")
        return match

    def _qualifier(self, word: str, phrase: Phrase, profile: Profile) -> float:
        lexicon, measured = self.lexicon, profile.numeric >= 0.5 or not profile.texts
        if word in phrase.entry.barred:
            return VETOED
        if word in self.environment.own:
            return 0.995
        if word in lexicon.harmless or (measured and word in lexicon.harmless_for_numbers):
            return 0.99
        if word in phrase.entry.allowed:
            return 0.965
        if word in self.environment.tolerated:
            return 0.8
        if word in self.vocabulary.media:
            return 0.3
        if word.isdigit() or word in ("x", "y") or word in profile.affixes:
            return 0.92
        if word in self.vocabulary.meaningful:
            return 0.7 if word in profile.wording.asides else 0.45
        specific = not phrase.words <= lexicon.generic and (measured or len(phrase.words) > 1)
        if word in profile.wording.asides:
            return 0.93
        if not specific:
            return 0.6
        # A short word is more often a code for a site or a method; a whole one says what else is meant.
        return 0.79 if len(word) < 5 else 0.72

    def _by_definition(self, profile: Profile) -> Iterator[Match]:
        """Match by the first clause of the column's definition. It is prose, so unknown words cost little."""
        clause = re.split(r"[.;(]\s|\(| (?:and|which|where|that|using|from|by|when) ", profile.definition)[0]
        words = frozenset(self.lexicon.meanings(clause)[:14])
        vetoes = self.vocabulary.vetoes_in(words | profile.wording.words)
        expected = self.environment.own | self.lexicon.harmless | self.lexicon.harmless_for_numbers
        for phrase in self.vocabulary.phrases_in(words):
            entry = phrase.entry
            extra = words - phrase.words - entry.allowed
            if entry.slot not in self.interface.slots or extra & entry.barred or phrase.level == "if_in":
                continue
            if any(not veto <= phrase.words | entry.allowed for veto, _ in vetoes):
                continue
            others = extra - expected
            changing = others & (self.vocabulary.meaningful | self.vocabulary.media)
            factor = 0.9 * 0.6 ** len(changing) * 0.97 ** len(others - changing)
            yield replace(_from_phrase(profile, phrase, "its definition").times(factor, ""), source="context")

    def _with_values(self, matches: list[Match]) -> Match:
        """The best of one column's matches for one entry, adjusted for how well its values and unit fit."""
        profile, entry = matches[0].profile, matches[0].entry
        slot = self.interface.slots[entry.slot]
        rule = self.target.rule(self.interface, slot)
        values = fit_values(profile, entry, slot, rule, self.lexicon.commonplace)
        if values.telling:
            # Prefer a slot that is specific to the environment over one that most interfaces have.
            schema = self.target.schema
            common = 2 * len(schema.interfaces_with(slot.name)) > len(schema.interfaces)
            lift = CONFIRMED_BY_VALUES / STRENGTHS["maybe"] * (0.98 if common else 1)
            # Numbers pass for codes, so they confirm only a header that says nothing else.
            are_numbers = entry.get("codes") and profile.numeric >= 0.5
            least = (1 if profile.unit else 0.9 * STRENGTHS["maybe"]) if are_numbers else 0
            matches = [
                replace(each, score=each.score * lift)
                if each.level == "maybe" and each.score >= least
                else each
                for each in matches
            ]
        match = max(matches, key=by_score)
        if slot.name in self.environment.unlikely:
            match = match.times(0.85, "but this environment rarely has a use for it")
        unit = fit_unit(profile, entry, slot, rule, self.environment)
        for fit in (values, unit, self._fit_definition(profile, entry)):
            match = match.times(fit.factor, f"but {fit.remark}" if fit.factor < 1 else fit.remark)
        return match

    def _fit_definition(self, profile: Profile, entry: Entry) -> Fit:
        """Penalise a column whose definition names another medium, such as air for a soil's `Temp`."""
        opening = frozenset(self.lexicon.meanings(profile.column.definition)[:6])
        foreign = opening & self.vocabulary.media - self.environment.tolerated - entry.allowed
        if not foreign or opening & self.environment.own or profile.numeric < 0.5:
            return Fit()
        if any(
            foreign & phrase.words for phrase in self.vocabulary.phrases[entry.slot] if phrase.level != "near"
        ):
            return Fit()
        return Fit(0.5, f"its definition speaks of {min(foreign)}")

    def _by_values(self, profile: Profile) -> Iterator[Match]:
        if not profile.texts or profile.numeric >= 0.5 or self.vocabulary.vetoes_in(profile.wording.words):
            return
        for entry in self._told_by_values:
            if profile.wording.words & entry.barred:
                continue
            slot = self.interface.slots[entry.slot]
            if slot.enum and not entry.stated:
                rule = self.target.rule(self.interface, slot)
                telling = len(profile.texts) > 1 and len(max(profile.texts, key=len)) > 5
                telling = telling and member_share(profile, slot, rule) == 1
            else:
                telling = is_typical(profile, entry) or is_telling(profile, entry.get("values"))
            if telling:
                reason = f"only its values, such as {profile.texts[0]!r}, point to {entry.slot}"
                yield Match(
                    profile, entry, BY_VALUES_ALONE[entry.get("unnamed") or "maybe"], (reason,), "sheet"
                )

    def _by_resemblance(self, profile: Profile) -> Iterator[Match]:
        """Match weakly by words shared with a slot's name or description, if the target has no vocabulary."""
        if self.vocabulary.is_written or self.vocabulary.vetoes_in(profile.wording.words):
            return
        for found in search_slots(profile.name, self.target, self.interface, 3):
            entry, resemblance = self.vocabulary.entry(found.value), found.confidence or 0
            if resemblance >= 0.25 and entry is not self._key:
                reason = f"the header shares words with the name or description of {found.value}"
                yield self._with_values([Match(profile, entry, 0.35 + resemblance / 3, (reason,), "schema")])


def _from_phrase(profile: Profile, phrase: Phrase, where: str) -> Match:
    entry = phrase.entry
    what = f"the {entry.role.replace('_', ' ')} for {entry.slot}" if entry.role else entry.slot
    reason = f"{where} says {phrase.text!r}, which {_VERBS.get(phrase.level, 'means')} {what}"
    if where == "the header":
        verb, name = _VERBS.get(phrase.level, "means"), fold(profile.wording.name)
        reading = "" if name == fold(phrase.text) else f" reads as {phrase.text!r}, which"
        is_evident = name in (fold(entry.slot), fold(entry.role or ""))
        reason = (
            f"the header is the name of {what}" if is_evident else f"{profile.name!r}{reading} {verb} {what}"
        )
    source = "schema" if phrase.level == "schema" else "vocabulary"
    return Match(profile, entry, phrase.strength, (reason,), source, phrase.level)
