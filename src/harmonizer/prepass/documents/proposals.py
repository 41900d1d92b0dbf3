"""Facts from documents as decisions: a clear one is applied as an assumption, and the others are offered."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from harmonizer.prepass.documents.facts import Fact, is_clear, stated_facts
from harmonizer.prepass.documents.fieldwork import about_site
from harmonizer.prepass.documents.sentences import sentences_of
from harmonizer.prepass.documents.wording import is_about_others
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import DOCUMENT, Decision, Evidence
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.outputs import Allotment
from harmonizer.recipe.steps import Map, Set
from harmonizer.recipe.target import Target
from harmonizer.tables import Table

OFFERED = 4
TELLING = 6


def fieldwork_in(papers: Mapping[str, str]) -> str:
    """The first sentences on what was sampled and where. They tell the kind of sample and its environment."""
    methods = (each.text for each in sentences_of(papers) if each.part == "methods")
    told = (
        " ".join(field.split())
        for text in methods
        if not is_about_others(text) and (field := about_site(text))
    )
    return "\n".join(islice(told, TELLING))


class Facts:
    def __init__(self, papers: Mapping[str, str], table: Table, target: Target) -> None:
        self.target = target
        self.by_slot = stated_facts(sentences_of(papers), table, target)

    def offered(self, engine: Engine) -> dict[str, list[Candidate]]:
        return {
            slot: [Candidate(value=each.value, reason=each.quotation) for each in facts[:OFFERED]]
            for slot in self.by_slot
            if (facts := self._valid(slot, engine))
        }

    def applied(self, allotment: Allotment, mappings: Sequence[Decision]) -> Iterator[Decision]:
        """The sheet comes first: a fact fills only a slot that no column does, or is thought to."""
        engines = {key: allotment.engines[key] for key in allotment.samples}
        for slot, facts in self.by_slot.items():
            having = {key: each for key, each in engines.items() if slot in each.interface.slots}
            free = [key for key in having if not any(_may_fill(each, slot, key) for each in mappings)]
            valid = self._valid(slot, having[free[0]]) if free and is_clear(facts) else []
            if not valid or valid[0].quotation != facts[0].quotation:
                continue
            interface = having[free[0]].interface
            if len(engines) > 1 and self.target.rule(interface, interface.slots[slot]).by_environment:
                continue
            for output in [None] if len(free) == len(having) else free:
                yield Decision(
                    action=Set(slot=slot, output=output, value=valid[0].value, assumption=facts[0].quotation),
                    author="prepass",
                    evidence=(Evidence(source=DOCUMENT, quote_or_paraphrase=facts[0].quotation),),
                    candidates=tuple(self.offered(having[free[0]])[slot][1:]),
                )

    def _valid(self, slot: str, engine: Engine) -> list[Fact]:
        fitting = (
            [
                replace(each, value=text)
                for text in _spellings(each.value)
                if not engine.misfit(Set(slot=slot, value=text))
            ]
            for each in self.by_slot[slot]
        )
        return [each[0] for each in fitting if each]


def _spellings(value: str) -> list[str]:
    """An archive may want a region and a place, where a paper gives one name. It is then both."""
    _, colon, name = value.partition(": ")
    return [value, f"{value}, {name}"] if colon and "," not in name else [value]


def _may_fill(decision: Decision, slot: str, output: str) -> bool:
    if isinstance(step := decision.action, Map):
        return step.slot == slot and step.output in (None, output)
    is_question = step.op == "refuse" and step.subject.startswith(subjects.column(""))
    return is_question and any(each.value == slot for each in decision.candidates[:1])
