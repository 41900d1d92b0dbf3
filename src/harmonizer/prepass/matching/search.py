"""Find slots by any word of their names, synonyms and descriptions."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from harmonizer.prepass.headers.lexicon import Words, fold
from harmonizer.prepass.matching.vocabulary import STRENGTHS, Vocabulary, vocabulary_of
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot


@dataclass(frozen=True)
class _Index:
    slots: dict[str, Slot]
    described: dict[str, Words]
    rarity: dict[str, float]


def search_slots(
    query: str, target: Target, interface: Interface | None = None, limit: int = 10
) -> list[Candidate]:
    """The slots that a query may mean, best first. With no interface, those of the whole schema."""
    vocabulary = vocabulary_of(target)
    index = _index(vocabulary, (interface,) if interface else tuple(target.schema.interfaces.values()))
    words, folded = vocabulary.lexicon.read(query).words, fold(query)
    found = (
        [_weigh(slot, words, folded, vocabulary, index) for slot in index.slots.values()] if folded else []
    )
    ranked = sorted(
        (each for each in found if each[0] >= 0.1), key=lambda each: (-each[0], len(each[1]), each[1])
    )
    return [
        Candidate(value=name, confidence=round(score, 2), reason=reason)
        for score, name, reason in ranked[:limit]
    ]


def synonyms(target: Target, slot_name: str) -> tuple[str, ...]:
    """Other headers that mean the slot, as the target's vocabulary lists them."""
    phrases = vocabulary_of(target).phrases.get(slot_name, ())
    return tuple(
        dict.fromkeys(
            each.text
            for each in phrases
            if each.level in ("is", "likely") and fold(each.text) != fold(slot_name)
        )
    )


@lru_cache(maxsize=32)
def _index(vocabulary: Vocabulary, interfaces: tuple[Interface, ...]) -> _Index:
    slots = {name: slot for each in interfaces for name, slot in each.slots.items()}
    described = {
        name: frozenset(
            vocabulary.lexicon.meanings(" ".join((slot.description, *slot.keywords, *slot.enum[:30])))
        ).union(*(phrase.words for phrase in vocabulary.phrases[name]))
        for name, slot in slots.items()
    }
    counts = Counter(word for words in described.values() for word in words)
    return _Index(
        slots, described, {word: math.log(1 + len(slots) / count) for word, count in counts.items()}
    )


def _weigh(
    slot: Slot, words: Words, folded: str, vocabulary: Vocabulary, index: _Index
) -> tuple[float, str, str]:
    if folded in (fold(slot.name), fold(slot.label)):
        return 1, slot.name, "That is its name."

    def weight(some: Words) -> float:
        return sum(index.rarity.get(word, 1) for word in sorted(some))

    options = [(0.0, "")]
    if len(folded) > 2 and any(folded in fold(text) for text in (slot.name, slot.label)):
        options.append(
            (0.3 + 0.3 * len(folded) / max(len(fold(slot.name)), len(folded)), "Its name contains that.")
        )
    if shared := words & index.described[slot.name]:
        options.append(
            (0.3 * weight(shared) / weight(words), f"Its description mentions {', '.join(sorted(shared))}.")
        )
        for phrase in vocabulary.phrases[slot.name]:
            overlap = weight(words & phrase.words)
            agreement = (overlap / weight(words)) * (overlap / weight(phrase.words)) ** 0.5
            if phrase.level == "if_in":
                continue
            verb = "is written" if phrase.strength > STRENGTHS["maybe"] else "may be written"
            options.append((phrase.strength * agreement, f"It {verb} {phrase.text!r}."))
    score, reason = max(options)
    return score, slot.name, reason
