"""How each slot is written: the schema's own names, and the target's data files."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from harmonizer.memo import remembered
from harmonizer.prepass.headers.lexicon import (
    Lexicon,
    Wording,
    Words,
    fold,
    language_of,
    listed,
    plain_words,
    with_parts_spelled,
)
from harmonizer.recipe.target import Target
from harmonizer.schema import Schema
from harmonizer.tables import Table

STRENGTHS = {"is": 0.97, "likely": 0.9, "if_in": 0.9, "assumed": 0.88, "maybe": 0.5, "near": 0.4}
"""What a phrase is worth, by the key that lists it."""
SCHEMA_STRENGTH = 0.96


@dataclass(frozen=True, eq=False)
class Entry:
    """What the vocabulary says of a slot, or of one part of it such as the latitude of a position."""

    slot: str
    role: str = ""
    stated: dict[str, str] = field(default_factory=dict)
    allowed: Words = frozenset()
    barred: Words = frozenset()
    typical: frozenset[str] = frozenset()

    def get(self, key: str) -> str:
        return self.stated.get(key, "")


@dataclass(frozen=True)
class Phrase:
    entry: Entry
    text: str
    words: Words
    level: str
    """A key of `STRENGTHS`, or `schema` for the slot's name, title or alias."""

    @property
    def strength(self) -> float:
        return STRENGTHS.get(self.level, SCHEMA_STRENGTH)


@dataclass(frozen=True)
class Environment:
    """What the vocabulary says of an interface."""

    own: Words = frozenset()
    tolerated: Words = frozenset()
    names: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()
    solid: bool = False
    on_land: bool = False
    unlikely: tuple[str, ...] = ()
    prior: float = 0
    absorbs: str = ""
    tab: Mapping[str, str] = field(default_factory=dict)
    """For an interface that adds to samples, when to propose it."""


class Vocabulary:
    def __init__(self, schema: Schema, files: Mapping[str, Any]) -> None:
        """`files` holds the content of the target's vocabulary folder, by path."""
        self.lexicon = Lexicon()
        self.entries: dict[tuple[str, str], Entry] = {}
        self.phrases: dict[str, list[Phrase]] = defaultdict(list)
        """The phrases for each slot."""
        self.exact: dict[str, set[str]] = defaultdict(set)
        """Slots by their folded name and title."""
        self._by_word: dict[str, list[Phrase]] = defaultdict(list)
        for path in sorted(name for name in files if name.startswith("slots/")):
            for key, stated in files[path].items():
                self._add_entry(key, stated)
        self.meaningful = frozenset(
            word
            for phrases in self.phrases.values()
            for each in phrases
            if each.level == "is"
            for word in each.words
        )
        """Words that are part of what some slot means, and so are no mere label."""
        self._add_schema(schema)
        self.is_written = "interfaces.yaml" in files
        """Whether the schema has a full vocabulary, beyond its own names."""
        if not self.is_written:
            self._add_shortenings()

        about = files.get("interfaces.yaml", {})
        self.media = self.lexicon.bag(about.get("media", ""))
        self.telling_headers = self.lexicon.bags(about.get("telling_headers", ""))
        self.dividing_headers = self.lexicon.bags(about.get("dividing_headers", ""))
        self.setting, self.causes, self.breaks, self.communities = (
            frozenset(plain_words(about.get(key, "")))
            for key in ("setting", "causes", "breaks", "communities")
        )
        self.neutral = listed(about.get("neutral", ""))
        self.environments = {
            name: self._environment(each)
            for name, each in about.get("interfaces", {}).items()
            if name in schema.interfaces
        }

        self.qualifiers: list[dict[str, str]] = files.get("qualifiers.yaml", {}).get("qualifiers", [])
        self.doubts: Mapping[str, list[dict[str, str]]] = files.get("doubts.yaml", {})
        unmapped = {
            subject: self.lexicon.bags(text) for subject, text in files.get("unmapped.yaml", {}).items()
        }
        self._vetoes: dict[str, list[tuple[Words, str]]] = defaultdict(list)
        for subject, bags in (self.lexicon.vetoes | unmapped).items():
            for words in bags:
                self._vetoes[min(words)].append((words, subject))

    def wordings(self, table: Table) -> list[Wording]:
        """Read each header of a table."""
        return _wordings(table, self.lexicon)

    def entry(self, slot: str, role: str = "") -> Entry:
        return self.entries[slot, role]

    def phrases_in(self, words: Words) -> Iterator[Phrase]:
        return (each for word in sorted(words) for each in self._by_word.get(word, ()) if each.words <= words)

    def vetoes_in(self, words: Words) -> list[tuple[Words, str]]:
        """The phrases that make a header about something else, each with what that is."""
        return [veto for word in sorted(words) for veto in self._vetoes.get(word, ()) if veto[0] <= words]

    def _add_entry(self, key: str, stated: dict[str, str]) -> None:
        slot, _, role = key.partition("/")
        allowed, barred = (self.lexicon.bag(stated.get(name, "")) for name in ("with", "not"))
        entry = Entry(slot, role, stated, allowed, barred, frozenset(plain_words(stated.get("typical", ""))))
        self.entries[slot, role] = entry
        for level in STRENGTHS:
            for text in listed(stated.get(level, "")):
                self._add_phrase(Phrase(entry, text, self.lexicon.bag(text), level))

    def _add_schema(self, schema: Schema) -> None:
        slots = {name: slot for each in schema.interfaces.values() for name, slot in each.slots.items()}
        for name, slot in slots.items():
            entry = self.entries.setdefault((name, ""), Entry(name))
            self.exact[fold(name)].add(name)
            self.exact[fold(slot.label)].add(name)
            seen = {each.words for each in self.phrases[name]}
            for text in (re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name), slot.title, *slot.aliases):
                # If the vocabulary already has the phrase, its level stands.
                if text and (words := self.lexicon.bag(text)) not in seen:
                    seen.add(words)
                    self._add_phrase(Phrase(entry, text, words, "schema"))

    def _add_shortenings(self) -> None:
        """Add short forms of the schema's names: `depth` for `depth_m`, `date` for `collection_date`."""
        for phrase in [each for phrases in self.phrases.values() for each in phrases]:
            unitless = self.lexicon.read(phrase.text).words
            for words, level in ((unitless, "is"), (unitless - self.lexicon.harmless, "likely")):
                if all(words != each.words for each in self.phrases[phrase.entry.slot]):
                    self._add_phrase(Phrase(phrase.entry, " ".join(sorted(words)), words, level))

    def _add_phrase(self, phrase: Phrase) -> None:
        if phrase.words:
            self.phrases[phrase.entry.slot].append(phrase)
            self._by_word[max(phrase.words, key=lambda word: (len(word), word))].append(phrase)

    def _environment(self, stated: dict[str, Any]) -> Environment:
        own, tolerated = (self.lexicon.bag(stated.get(key, "")) for key in ("own", "tolerated"))
        names, hints, subjects = (stated.get(key, "") for key in ("names", "hints", "subjects"))
        self.lexicon.bag(f"{names} {hints} {subjects}")
        return Environment(
            own,
            tolerated,
            tuple(listed(names)),
            tuple(listed(hints)),
            tuple(listed(subjects)),
            "solid" in stated,
            "on_land" in stated,
            tuple(listed(stated.get("unlikely", ""))),
            float(stated.get("prior", 0)),
            stated.get("absorbs", ""),
            stated.get("tab", {}),
        )


@remembered
def _wordings(table: Table, lexicon: Lexicon) -> list[Wording]:
    lexicon = lexicon.in_language(language_of(list(table.by_name)))
    return [lexicon.read(header) for header in with_parts_spelled(list(table.by_name))]


def vocabulary_of(target: Target) -> Vocabulary:
    return _compiled(target.schema, target.vocabulary)


@lru_cache(maxsize=8)
def _compiled(schema: Schema, load: Callable[[], Mapping[str, Any]]) -> Vocabulary:
    return Vocabulary(schema, load())
