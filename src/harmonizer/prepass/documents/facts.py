"""Weighing what the documents say about each slot. `vocabulary/documents.yaml` names the slots."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from harmonizer.prepass.documents import fieldwork, storage
from harmonizer.prepass.documents.sentences import Sentence
from harmonizer.prepass.documents.wording import SAMPLING, Found, is_about_others, is_denied, without_asides
from harmonizer.recipe.target import Target
from harmonizer.tables import Table

Finder = Callable[[str], Iterable[Found]]

FINDERS: dict[str, Finder] = {
    "storage temperature": storage.storage_temperatures,
    "storage condition": storage.storage_conditions,
    "coordinates": fieldwork.coordinates,
    "elevation": fieldwork.elevations,
    "depth": fieldwork.depths,
    "date": fieldwork.dates,
    "place": fieldwork.places,
}
LEAD = 2.5
"""How many times the weight of the next value a value needs, to be applied and not just offered."""
NAMED_IN_SHEET = 3
"""How much more a sentence weighs if it, or one just before it, names what the sheet names."""
NEARBY = 5
FEW_VALUES = 12
_PROPER_NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-Þ]\w+")


@dataclass(frozen=True)
class Fact:
    value: str
    weight: float
    sentence: Sentence
    span: tuple[int, int]

    @property
    def quotation(self) -> str:
        """The source and the sentence, with « and » around the words that state the value."""
        text, (start, end) = self.sentence.text.replace("«", '"').replace("»", '"'), self.span
        marked = f"{text[:start]}«{text[start:end]}»{text[end:]}" if end else text
        return f"{self.sentence.source}: {marked}"


def is_clear(facts: Sequence[Fact]) -> bool:
    """Whether the methods state the first of a slot's facts, and nothing rivals it."""
    is_leading = len(facts) == 1 or facts[0].weight >= LEAD * facts[1].weight
    return is_leading and facts[0].sentence.part == "methods"


def stated_facts(sentences: Sequence[Sentence], table: Table, target: Target) -> dict[str, list[Fact]]:
    """The values that the documents give each slot, the likeliest first."""
    own = _findings(tuple(sentences), target)
    names = _names_in(table)
    named = [names.intersection(map(str.casefold, _PROPER_NAME.findall(each.text))) for each in sentences]
    # A name that most of the paper uses, such as that of the whole project, tells no sentence from another.
    common = {name for name in names if sum(name in each for each in named) > max(len(named) / 4, 3)}
    weights = [
        (NAMED_IN_SHEET if any(each - common for each in named[max(at - NEARBY, 0) : at + 1]) else 1)
        * (1 if sentence.text.endswith(".") else 0.9)  # A sentence is better evidence than a heading.
        for at, sentence in enumerate(sentences)
    ]
    return {slot: _weighed(found, sentences, weights) for slot, found in own.items() if found}


@lru_cache(maxsize=4)
def _findings(sentences: tuple[Sentence, ...], target: Target) -> dict[str, list[tuple[int, Found]]]:
    """What each slot's finder finds in the methods or, failing that, in the title and abstract."""
    usable = [(at, each) for at, each in enumerate(sentences) if each.part in ("methods", "summary")]
    usable = [(at, each) for at, each in usable if not is_about_others(each.text)]

    def find(finder: Finder, part: str) -> list[tuple[int, Found]]:
        return [(at, found) for at, each in usable if each.part == part for found in finder(each.text)]

    return {
        slot: find(finder, "methods") or find(finder, "summary")
        for slot, finder in finders_of(target).items()
    }


def finders_of(target: Target) -> dict[str, Finder]:
    return {
        slot: _finder(each, target) for slot, each in target.vocabulary().get("documents.yaml", {}).items()
    }


def _finder(declared: Mapping[str, Any], target: Target) -> Finder:
    if "finder" in declared:
        return FINDERS[declared["finder"]]
    cues = [
        _Cue(
            value,
            re.compile(each["says"], re.I),
            re.compile(each.get("unless", "$^"), re.I),
            float(each.get("weight", 1)),
        )
        for value, each in declared["values"].items()
    ]
    return partial(_cued, cues, target if declared.get("species") else None)


@dataclass(frozen=True)
class _Cue:
    value: str
    says: re.Pattern[str]
    unless: re.Pattern[str]
    weight: float


def _cued(cues: Sequence[_Cue], taxonomy: Target | None, text: str) -> Iterator[Found]:
    for cue in cues:
        found = cue.says.search(text)
        if found and not cue.unless.search(text) and not is_denied(text, found.start()):
            yield Found(cue.value, found.span(), cue.weight)
    if taxonomy and SAMPLING.search(text) and not re.search(r"(?i)strain|spore|inocul|challeng|infect", text):
        names = {
            each[0].lower(): each for each in re.finditer(r"\b[A-Z][a-z]+ [a-z]{4,}\b", without_asides(text))
        }
        for name, term in taxonomy.terms.labelled(names, ("NCBITaxon",)):
            if "metagenome" not in name:
                yield Found(term.label, names[name].span(), NAMED_IN_SHEET)


def _names_in(table: Table) -> set[str]:
    texts = [
        table.name,
        *(text for each in table.columns if len(each.values) <= FEW_VALUES for text in each.values),
    ]
    return {word for text in texts for word in re.findall(r"[^\W\d_]{5,}", text.casefold())}


def _weighed(
    found: Sequence[tuple[int, Found]], sentences: Sequence[Sentence], weights: Sequence[float]
) -> list[Fact]:
    """One fact for each value. `2015` supports `2015-08`, and `Peru` supports `Peru: Cusco`."""
    facts = [
        (each.topic or each.value, Fact(each.value, each.weight * weights[at], sentences[at], each.span))
        for at, each in found
    ]

    def covers(wide: str, narrow: str) -> bool:
        return narrow == wide or narrow.startswith((f"{wide}-", f"{wide}:"))

    topics = dict.fromkeys(topic for topic, _ in facts)
    weighed = []
    for topic in (
        each for each in topics if not any(covers(each, other) for other in topics.keys() - {each})
    ):
        best = max(
            (fact for own, fact in facts if own == topic), key=lambda fact: (":" in fact.value, fact.weight)
        )
        weight = sum(fact.weight for own, fact in facts if covers(own, topic))
        weighed.append(Fact(best.value, weight, best.sentence, best.span))
    return sorted(weighed, key=lambda fact: -fact.weight)
