"""Which interface a table is for."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from harmonizer.memo import remembered
from harmonizer.prepass.headers.lexicon import fold, plain_words
from harmonizer.prepass.matching.profile import Profile
from harmonizer.prepass.matching.vocabulary import STRENGTHS, Environment, Vocabulary, vocabulary_of
from harmonizer.recipe.decisions import DOCUMENT, Decision, Evidence
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.steps import UseInterface
from harmonizer.recipe.target import Target
from harmonizer.schema import Schema
from harmonizer.tables import Table

SURE = 0.8
"""Below this confidence, a curator is asked to confirm the interface."""
_SHARPNESS = 1.2
"""Turns a lead in evidence into odds."""
_MOST_FROM_SLOTS = 4
_NAMED = 2.5
_LONGEST_CUE = 4
_LONGEST_PROSE = 5000
_FEW_VALUES = 20
_STOP = "."
"""The token that stands for any punctuation among the words of prose."""


@dataclass(frozen=True)
class Clue:
    interface: str
    weight: float
    source: str
    text: str


class Cue(NamedTuple):
    interface: str
    text: str
    is_name: bool
    """Whether the cue names what was sampled. Other cues only hint at it."""
    is_subject: bool = False
    """Whether the cue counts as a name when the text opens with it: "Mussels from three rivers"."""


class Cues:
    """Finds the names of environments, and hints at them, in text."""

    def __init__(self, schema: Schema, vocabulary: Vocabulary) -> None:
        self._setting, self._causes = vocabulary.setting, vocabulary.causes
        self._breaks, self._communities = vocabulary.breaks | {_STOP}, vocabulary.communities
        self._cues: dict[tuple[str, ...], list[Cue]] = {
            tuple(plain_words(text)): [] for text in vocabulary.neutral
        }
        by_title = {name: Environment(names=(each.title,)) for name, each in schema.interfaces.items()}
        for name, known in (vocabulary.environments or by_title).items():
            for text in dict.fromkeys((*known.names, *known.hints, *known.subjects)):
                self._cues.setdefault(tuple(plain_words(text)), []).append(
                    Cue(name, text, text in known.names, text in known.subjects)
                )

    def find(self, words: Sequence[str]) -> Iterator[Cue]:
        """Yield the cues in the order of the text. Where they overlap, the longest counts."""
        for start, end, cues in self._spans(words):
            for cue in cues:
                is_name = cue.is_name or (cue.is_subject and self._opens(words, start, end))
                is_sampled = is_name and not self._is_circumstance(cue, words, start, end)
                yield Cue(cue.interface, cue.text, is_sampled)

    def _spans(self, words: Sequence[str]) -> Iterator[tuple[int, int, list[Cue]]]:
        at = 0
        while at < len(words):
            phrases = (tuple(words[at : at + length]) for length in range(_LONGEST_CUE, 0, -1))
            phrase = next((phrase for phrase in phrases if phrase in self._cues), ("",))
            yield at, at + len(phrase), self._cues.get(phrase, [])
            at += len(phrase)

    def _opens(self, words: Sequence[str], start: int, end: int) -> bool:
        """Whether the words are the noun that the opening phrase ends with, after any "microbiome of"."""
        breaks = [at for at in range(start) if words[at] in self._breaks]
        is_first = all(at and words[at - 1] in self._communities for at in breaks)
        return is_first and not self._run_from(words, end)

    def _run_from(self, words: Sequence[str], at: int) -> list[str]:
        """The rest of the noun phrase that continues at `at`.

        "Soil amended with" ends at soil; "soil-amended beds" does not.
        """
        run = list(takewhile(lambda word: word not in self._breaks, words[at : at + 4]))
        return run[:-1] if run and run[-1].endswith("ed") and words[at + len(run) :][:1] != ["and"] else run

    def _is_circumstance(self, cue: Cue, words: Sequence[str], start: int, end: int) -> bool:
        """Whether a cue names the setting and not the sample.

        Soil does so in "grown in soil", "effects of soil", "soil-feeding" and "soil nematodes".
        """
        before = list(takewhile(lambda word: word != _STOP, reversed(words[max(start - 4, 0) : start])))
        after = self._run_from(words, end)[:3]
        return (
            not self._setting.isdisjoint(before)
            or (before[:1] == ["of"] and not self._causes.isdisjoint(before[1:2]))
            or not self._causes.isdisjoint(after[:2])
            or any(
                other.interface != cue.interface and (other.is_name or other.is_subject)
                for _, _, others in self._spans(after)
                for other in others
            )
        )


@remembered
def cues_of(vocabulary: Vocabulary, schema: Schema) -> Cues:
    return Cues(schema, vocabulary)


def choose_interface(
    table: Table, profiles: Sequence[Profile], target: Target, context: str, fieldwork: str = ""
) -> Decision:
    schema, vocabulary = target.schema, vocabulary_of(target)
    cues = cues_of(vocabulary, schema)
    clues = [
        *_from_prose(context, cues, 1, "context", "The study context"),
        *_from_prose(fieldwork, cues, 0.8, DOCUMENT, "The documents' account of the sampling"),
        *_from_prose(" ".join(table.preamble), cues, 0.6, "sheet", "The text around the table"),
        *_from_prose(table.sheet, cues, 0.7, "sheet", "The sheet's name"),
        *_from_prose(table.file, cues, 0.5, "sheet", "The file's name"),
        *_from_headers(profiles, cues),
        *_from_values(profiles, cues, vocabulary),
        *_from_slots(profiles, schema, vocabulary),
    ]
    by_interface: dict[str, list[Clue]] = defaultdict(list)
    for clue in sorted(clues, key=lambda clue: -clue.weight):
        by_interface[clue.interface].append(clue)
    totals = _totals(by_interface, schema, vocabulary)
    ranked = sorted(totals, key=lambda name: -totals[name])
    odds = {name: math.exp((totals[name] - totals[ranked[0]]) * _SHARPNESS) for name in totals}
    candidates = tuple(
        Candidate(
            value=name,
            confidence=round(min(odds[name] / sum(odds.values()), 0.99), 2),
            reason=" ".join(clue.text for clue in by_interface[name][:2]) or "Nothing points to it.",
        )
        for name in ranked[:5]
    )
    best, confidence = ranked[0], candidates[0].confidence or 0
    assumption = ""
    if confidence < SURE and len(ranked) > 1:
        close = totals[ranked[1]] >= 1.5
        doubt = (
            f"{ranked[1]} fits nearly as well"
            if close
            else "little in the sheet or the context says what was sampled"
        )
        assumption = f"The samples belong in {best}, but {doubt}."
    return Decision(
        action=UseInterface(interface=best, assumption=assumption),
        author="prepass",
        evidence=tuple(
            Evidence(source=clue.source, quote_or_paraphrase=clue.text) for clue in by_interface[best][:4]
        ),
        confidence=confidence,
        candidates=candidates,
    )


def _totals(clues: dict[str, list[Clue]], schema: Schema, vocabulary: Vocabulary) -> dict[str, float]:
    totals = {name: float(sum(clue.weight for clue in clues[name])) for name in schema.interfaces}
    for name, known in vocabulary.environments.items():
        # If a study names wastewater, for example, its mentions of water count for wastewater too.
        if known.absorbs and any(clue.source == "context" and clue.weight > _NAMED for clue in clues[name]):
            totals[name] += totals.get(known.absorbs, 0) / 2
        totals[name] += known.prior
    return totals


def _from_prose(text: str, cues: Cues, weight: float, source: str, where: str) -> Iterator[Clue]:
    """Yield clues from prose. The first name weighs most, as people name the sample before its setting."""
    clauses = re.split(r"[,;:()/&+]|\.(?!\d)", text[:_LONGEST_PROSE])
    words = [word for clause in clauses for word in (*plain_words(clause), _STOP)]
    found = list(dict.fromkeys(cues.find(words)))
    mentioned = Counter(cue.interface for cue in found)
    first = next((cue.interface for cue in found if cue.is_name), None)
    lead = {first: 3.5} if first else {interface: 1.7 for interface, _ in mentioned.most_common(1)}
    for interface in mentioned:
        names = [cue.text for cue in found if cue.interface == interface and cue.is_name]
        hints = [cue.text for cue in found if cue.interface == interface and not cue.is_name]
        total = 2 * bool(names) + 0.7 * min(len(names), 3) + 0.8 * min(len(hints), 3) + lead.get(interface, 0)
        yield Clue(interface, total * weight, source, f"{where} mentions {_quoted(names + hints)}.")


def _from_headers(profiles: Sequence[Profile], cues: Cues) -> Iterator[Clue]:
    headers: dict[str, dict[str, float]] = defaultdict(dict)
    for profile in profiles:
        for cue in cues.find(list(profile.wording.written)):
            headers[cue.interface].setdefault(profile.name, 0.7 if cue.is_name else 0.3)
    for interface, found in headers.items():
        yield Clue(
            interface,
            min(sum(found.values()), 2.5),
            "sheet",
            f"It has columns such as {_quoted(list(found))}.",
        )


def _from_values(profiles: Sequence[Profile], cues: Cues, vocabulary: Vocabulary) -> Iterator[Clue]:
    best: dict[tuple[str, bool], Clue] = {}
    for profile in profiles:
        if len(profile.column.values) > _FEW_VALUES or profile.numeric >= 0.5:
            continue
        words = profile.wording.words
        telling = any(header <= words and len(words - header) < 2 for header in vocabulary.telling_headers)
        rows: dict[str, Counter[str]] = defaultdict(Counter)
        for text, value_words in profile.value_words.items():
            found = sorted(cues.find(value_words), key=lambda cue: cue.is_name)
            for interface, is_name in {cue.interface: cue.is_name for cue in found}.items():
                rows[interface][text] = profile.rows_with(text) * (4 if is_name else 1)
        for interface, counts in rows.items():
            weight = counts.total() / 4 / len(profile.column) * (5 if telling else 1.5)
            text = f"The column {profile.name!r} holds {counts.most_common(1)[0][0]!r}."
            if (interface, telling) not in best or weight > best[interface, telling].weight:
                best[interface, telling] = Clue(interface, weight, "sheet", text)
    yield from best.values()


def _from_slots(profiles: Sequence[Profile], schema: Schema, vocabulary: Vocabulary) -> Iterator[Clue]:
    """Yield clues from the interfaces that have a slot for a column. The fewer do, the more it weighs."""
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    ignorable = vocabulary.lexicon.harmless | vocabulary.lexicon.harmless_for_numbers | vocabulary.media
    for profile in profiles:
        words = profile.wording.words
        exact = vocabulary.exact.get(fold(profile.name), set())
        meant = exact | {
            phrase.entry.slot
            for phrase in vocabulary.phrases_in(words)
            if phrase.strength > STRENGTHS["maybe"]
            and phrase.level != "if_in"
            and words - phrase.words <= ignorable | phrase.entry.allowed
        }
        homes = [
            name
            for name, interface in schema.interfaces.items()
            # Laboratories' order forms share everyday headers, so only exact slot names count for them.
            if any(
                slot in interface.slots for slot in (meant if _is_environment(name, vocabulary) else exact)
            )
        ]
        is_template = exact and (len(words) > 1 or not vocabulary.environments)
        for name in homes:
            weights[name][profile.name] = (2 if is_template else 0.9) / len(homes) ** 0.7
    # Cap the total, so that many soil tests in a sheet of leaves do not outweigh the study's text.
    excess = max([sum(found.values()) - _MOST_FROM_SLOTS for found in weights.values()] + [0])
    for name, found in weights.items():
        columns = _quoted(sorted(found, key=lambda column: -found[column]))
        text = f"It has slots for {len(found)} of the columns, such as {columns}."
        yield Clue(name, max(sum(found.values()) - excess, 0), "schema", text)


def _is_environment(name: str, vocabulary: Vocabulary) -> bool:
    return not vocabulary.environments or (
        name in vocabulary.environments and bool(vocabulary.environments[name].own)
    )


def _quoted(texts: Sequence[str]) -> str:
    return ", ".join(map(repr, texts[:3]))
