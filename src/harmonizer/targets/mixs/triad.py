"""Suggesting the environmental triad from what a sheet says about a sample. Nothing here writes a value."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from harmonizer.ontology import Branch, Term, TermIndex
from harmonizer.ontology.names import singular, words
from harmonizer.recipe.model import Candidate
from harmonizer.schema import Interface
from harmonizer.targets.mixs.terms import BIOME, MATERIAL, TRIAD, branch_for, builtin_terms

_CUES = Path(__file__).parent / "data" / "triad_cues.tsv"
_SEASONS = re.compile(r"(?i)((spring|summer|autumn|fall|winter)\b[\W\d]*)+")
_TOKEN = re.compile(r"[^\W\d_]+|[,;:.()|/\n]")
_LONGEST_PHRASE = 3
_TOKENS_PER_FIELD = 600

# How far a column's text describes the sample itself, by the first of these that its header fits.
_HEADER_WEIGHTS = (
    ({"season", "month"}, 0),  # Its spring is no source of water.
    ({"habitat", "biome", "env", "environment", "ecosystem", "material", "medium", "matrix"}, 0.9),
    ({"isolation", "substrate", "compartment", "type", "cover", "vegetation"}, 0.9),
    ({"geo", "country", "state", "region", "city", "county", "address", "institution"}, 0.3),
    ({"location", "locality", "place"}, 0.45),
    ({"context", "title", "abstract", "note", "comment", "method", "protocol"}, 0.55),
)
_USUAL_WEIGHT = 0.7
_PROPER_NAME = 0.55  # The soil of Bonanza Creek is not from a creek.
_LATE_MENTION = 0.8  # A text names its subject first.
_LABEL_WEIGHT = 0.2  # For each word of a label that the text spells out, when no cue knows better.
_TELLING = 0.85  # Below this, a one-word label (table, field, bank) is probably just a word.
_SUPPORT = 0.15  # The share that a term gains from its second-best cue.
_NOT_PREFERRED = 0.8

# What choosing an interface says about the samples.
_INTERFACE_WORDS = {
    "SoilInterface": "soil",
    "WaterInterface": "water",
    "SedimentInterface": "sediment",
    "AirInterface": "air",
    "BiofilmInterface": "biofilm",
    "BuiltEnvInterface": "built environment",
    "WastewaterSludgeInterface": "wastewater",
    "PlantAssociatedInterface": "plant",
    "HostAssociatedInterface": "host",
    "HcrCoresInterface": "oil reservoir, rock",
    "HcrFluidsSwabsInterface": "oil reservoir",
}


@dataclass(frozen=True)
class Suggestion:
    term: Term
    score: float
    """From 0 to 1. It ranks suggestions and is not a probability."""
    reason: str


class _Sighting(NamedTuple):
    strength: float
    quote: str


class _Cue(NamedTuple):
    needs: tuple[frozenset[str], ...]
    unless: frozenset[str]
    weight: float
    term_ids: dict[str, str]


def suggest_triad(
    evidence: Mapping[str, str], index: TermIndex, interface: str | None = None, limit: int = 5
) -> dict[str, list[Suggestion]]:
    """Candidates for each slot of the triad, best first.

    `evidence` maps a column's header, or "context", to its text.

    >>> index = TermIndex(Path("missing"), Path("unused"), builtin_terms)
    >>> best = suggest_triad({"habitat": "Salt marsh mud"}, index)["env_local_scale"][0]
    >>> print(best.term, best.reason)
    saline marsh [ENVO:00000054] Suggested by 'Salt marsh' in habitat.
    """
    branches = {slot: (interface and branch_for(interface, slot)) or TRIAD[slot] for slot in TRIAD}
    seen = _sightings(evidence, _INTERFACE_WORDS.get(interface or "", ""))
    votes: dict[str, dict[str, list[_Sighting]]] = {slot: defaultdict(list) for slot in TRIAD}
    for cue in _cues():
        if sighting := _apply(cue, seen):
            for slot, term_id in cue.term_ids.items():
                votes[slot][term_id].append(sighting)
    # Anatomy is full of everyday words (head, bank, core), so it is searched only where it is expected.
    prefixes = branches["env_medium"].prefixes if interface else ("ENVO",)
    for phrase, term in index.labelled(seen, prefixes):
        strength, quote = seen[phrase]
        length = len(phrase.split())
        if (length > 1 or strength >= _TELLING) and term.id not in (BIOME, MATERIAL):
            for slot_votes in votes.values():
                slot_votes[term.id].append(_Sighting(strength * _LABEL_WEIGHT * length, quote))
    return {slot: _rank(votes[slot], index, branches[slot], limit) for slot in TRIAD}


def _apply(cue: _Cue, seen: dict[str, _Sighting]) -> _Sighting | None:
    found = []
    for phrases in cue.needs:
        if not (present := phrases & seen.keys()):
            return None
        found.append(max(seen[phrase] for phrase in present))
    strengths = [sighting.strength for sighting in found]
    # The square root lets a weakly seen specific cue compete with a plainly seen general one.
    strength = ((min(strengths) + sum(strengths) / len(strengths)) / 2) ** 0.5
    objection = max((seen[phrase].strength for phrase in cue.unless & seen.keys()), default=0.0)
    quotes = " and ".join(dict.fromkeys(sighting.quote for sighting in found))
    return _Sighting(cue.weight * strength * (1 - objection**2), quotes)


def _rank(
    votes: dict[str, list[_Sighting]], index: TermIndex, branch: Branch, limit: int
) -> list[Suggestion]:
    scored = []
    for term_id, sightings in votes.items():
        best, *others = sorted(sightings, reverse=True)
        score = best.strength + (1 - best.strength) * _SUPPORT * (others[0].strength if others else 0)
        if branch.preferred and term_id not in branch.preferred:
            score *= _NOT_PREFERRED
        scored.append((round(score, 3), term_id, best.quote))
    suggestions: list[Suggestion] = []
    for score, term_id, quote in sorted(scored, reverse=True):
        if len(suggestions) >= limit or score < 0.05:
            break
        if index.in_branch(term_id, branch) and (term := index.get(term_id)) and not term.obsolete:
            suggestions.append(Suggestion(term, score, f"Suggested by {quote}."))
    return suggestions


def _sightings(evidence: Mapping[str, str], interface_words: str) -> dict[str, _Sighting]:
    """The strength and quote of each phrase in the evidence. One that several columns repeat is stronger."""
    by_phrase: dict[str, list[_Sighting]] = defaultdict(list)
    for header, text in evidence.items():
        weight = _header_weight(header)
        if weight <= _USUAL_WEIGHT and _SEASONS.fullmatch(text):  # Spring is then no water.
            continue
        for phrase, (strength, written) in _phrases(text if weight else "").items():
            by_phrase[phrase].append(_Sighting(weight * strength, f"{written!r} in {header}"))
    for phrase, (_, written) in _phrases(interface_words).items():
        by_phrase[phrase].append(_Sighting(_TELLING, f"the choice of interface ({written})"))
    seen = {}
    for phrase, sightings in by_phrase.items():
        (strength, quote), *others = sorted(sightings, reverse=True)
        for other in others[:2]:
            strength += (1 - strength) * other.strength / 2
        seen[phrase] = _Sighting(strength, quote)
    return seen


def _header_weight(header: str) -> float:
    named = words(header)
    return next((weight for hints, weight in _HEADER_WEIGHTS if not hints.isdisjoint(named)), _USUAL_WEIGHT)


def _phrases(text: str) -> dict[str, _Sighting]:
    """Every run of a few words, with how much it counts and how it was written."""
    tokens = _TOKEN.findall(text[: 10 * _TOKENS_PER_FIELD])[:_TOKENS_PER_FIELD]
    plain = [singular(token.lower()) for token in tokens]
    # Capitals mark a name only in text that is not all capitalised.
    has_names = any(token.islower() for token in tokens)
    phrases: dict[str, _Sighting] = {}
    for start, end, phrase in _runs(plain):
        strength = 1.0 if start < 4 else _LATE_MENTION
        if has_names and tokens[end - 1].istitle() and _beside_a_capital(tokens, start, end):
            strength *= _PROPER_NAME
        if phrase not in phrases or strength > phrases[phrase].strength:
            phrases[phrase] = _Sighting(strength, " ".join(tokens[start:end]))
    return phrases


def _beside_a_capital(tokens: list[str], start: int, end: int) -> bool:
    return any(token.istitle() for token in tokens[max(start - 1, 0) : start] + tokens[end : end + 1])


def _runs(plain: list[str]) -> Iterator[tuple[int, int, str]]:
    """Yield runs of words, except those that are negated or lie inside a longer phrase of a cue."""
    known = _known_phrases()
    hidden_until = 0
    for start in range(len(plain)):
        if start and plain[start - 1] in ("non", "no", "not", "without"):
            continue
        for end in range(min(start + _LONGEST_PHRASE, len(plain)), max(start, hidden_until), -1):
            if all(word.isalpha() for word in plain[start:end]) and (
                len(plain[start]) > 1 or " ".join(plain[start:end]) in known
            ):
                phrase = " ".join(plain[start:end])
                yield start, end, phrase
                if phrase in known:
                    hidden_until = end
                    break


@cache
def _known_phrases() -> frozenset[str]:
    return frozenset(phrase for cue in _cues() for phrases in (*cue.needs, cue.unless) for phrase in phrases)


@cache
def _cues() -> list[_Cue]:
    id_of = {term.label: term.id for term in builtin_terms()}
    lists: dict[str, frozenset[str]] = {}

    def phrases(alternatives: str) -> frozenset[str]:
        return frozenset().union(
            *(
                lists[phrase] if phrase.startswith("@") else {" ".join(map(singular, phrase.split()))}
                for phrase in alternatives.split("|")
            )
        )

    lines = [line for line in _CUES.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    slots = lines[0].split("\t")[2:]
    cues = []
    for line in lines[1:]:
        if " = " in line:
            name, alternatives = line.split(" = ")
            lists[name] = phrases(alternatives)
            continue
        condition, weight, *labels = line.split("\t")
        parts = condition.split(" + ")
        cues.append(
            _Cue(
                needs=tuple(phrases(part) for part in parts if not part.startswith("!")),
                unless=frozenset().union(*(phrases(part[1:]) for part in parts if part.startswith("!"))),
                weight=float(weight) / 10,
                term_ids={slot: id_of[label] for slot, label in zip(slots, labels, strict=False) if label},
            )
        )
    return cues


def triad_candidates(
    index: TermIndex, interface: Interface, texts: Mapping[str, str]
) -> dict[str, list[Candidate]]:
    """`suggest_triad`, as the candidates of questions."""
    return {
        slot: [Candidate(value=str(each.term), confidence=each.score, reason=each.reason) for each in found]
        for slot, found in suggest_triad(texts, index, interface.name).items()
    }
