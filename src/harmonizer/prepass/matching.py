"""Match the columns of a table to the slots of a target."""

import re

from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision, Evidence, Refusal
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.steps import UseInterface
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface
from harmonizer.tables.model import Column, Table


def propose_mappings(table: Table, target: Target, context: str, interface: str | None) -> list[Decision]:
    from harmonizer.prepass.planning import plan_mapping

    decisions = []
    if interface is None:
        chosen = max(
            target.schema.interfaces.values(),
            key=lambda each: sum(bool(rank_slots(column, each, target, 1)) for column in table.columns),
        )
        decisions.append(Decision(action=UseInterface(interface=chosen.name), author="prepass"))
    else:
        chosen = target.schema.interface(interface)
    taken = set()
    for column in table.columns:
        found = rank_slots(column, chosen, target, 1)
        if found and found[0].value not in taken:
            taken.add(found[0].value)
            step = plan_mapping(
                table, (column.name,), chosen.slots[found[0].value], chosen, target, context, ()
            )
            evidence = Evidence(source="schema", quote_or_paraphrase=found[0].reason)
            decisions.append(
                Decision(
                    action=step, author="prepass", evidence=(evidence,), confidence=1, candidates=tuple(found)
                )
            )
        else:
            refusal = Refusal(subject=subjects.column(column.name), reason="It fits no slot.")
            decisions.append(Decision(action=refusal, author="prepass"))
    return decisions


def rank_slots(column: Column, interface: Interface, target: Target, limit: int = 5) -> list[Candidate]:
    return search_slots(column.name, target, interface, limit)


def search_slots(query: str, target: Target, interface: Interface | None, limit: int = 10) -> list[Candidate]:
    interfaces = [interface] if interface else target.schema.interfaces.values()
    slots = {name: slot for each in interfaces for name, slot in each.slots.items()}
    return [
        Candidate(value=name, confidence=1, reason="The header is the slot's name.")
        for name, slot in slots.items()
        if _fold(query) in (_fold(name), _fold(slot.label))
    ][:limit]


def synonyms(target: Target, slot_name: str) -> tuple[str, ...]:
    return ()


def _fold(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()
