"""Tools that look things up in the schema, the ontologies and the recipe language."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from harmonizer.errors import HarmonizerError, Rejected
from harmonizer.ontology import Branch, Match
from harmonizer.orchestrator.agenda import Json, clipped
from harmonizer.prepass import matching
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.output import as_text
from harmonizer.recipe.steps import Set
from harmonizer.schema import Interface, Slot
from harmonizer.tables import Table
from harmonizer_tools.binding import Binding
from harmonizer_tools.results import LONGEST_REASON, Given, Offset, Page, page, present
from harmonizer_tools.steps import describe_op, step_classes

SLOTS_CHARACTERS = 40_000
"""Enough for most interfaces whole, and less than the Claude Agent SDK passes on."""
MATCHES = 8
ALLOWED_VALUES = 40


class Verdict(BaseModel):
    valid: bool
    reason: str
    value: str | None = None
    """As it would be written."""


@dataclass
class ReferenceTools:
    binding: Binding

    def list_interfaces(self) -> list[str]:
        """The schema's interfaces: the kinds of table that it takes."""
        return list(self.binding.target.schema.interfaces)

    def get_slots(self, interface: str, offset: Offset = 0) -> Page:
        """All slots of an interface. This is long: prefer search_slots."""
        slots = self.binding.interface(interface).slots.values()
        return page(map(_listed, slots), len(slots), offset, SLOTS_CHARACTERS)

    def search_slots(self, query: str, all_interfaces: bool = False) -> list[Json]:
        """Slots by name or meaning, with their units, allowed values and examples."""
        target = self.binding.target
        own = self.binding.interface() if self.binding.bound else None
        found = []
        for match in matching.search_slots(query, target, None if all_interfaces else own, MATCHES):
            homes = [own] if own and match.value in own.slots else target.schema.interfaces_with(match.value)
            elsewhere = [each.name for each in homes if each is not own]
            found.append(_detailed(homes[0].slot(match.value)) | present(only_in=elsewhere))
        return found

    def validate_value(self, slot: str, value: Given, interface: str | None = None) -> Verdict:
        """Whether a slot takes a value, and how it would be written. Records nothing."""
        try:
            return self._verdict(slot, as_text(value), self.binding.interface(interface, slot))
        except HarmonizerError as error:
            return Verdict(valid=False, reason=clipped(str(error), LONGEST_REASON))

    def search_terms(self, query: str, slot: str | None = None) -> list[Json]:
        """Ontology terms by name or id. With a slot, only the kinds of term that it takes."""
        branch = self._branch(slot) if slot else None
        return [term_record(match) for match in self.binding.target.terms.search(query, branch, MATCHES)]

    def check_term(self, term: str, slot: str) -> Verdict:
        """Whether an id, a label or `label [id]` is a real, current term of the kind that a slot takes."""
        found = self.binding.target.terms.resolve(term, self._branch(slot))
        if found.term and not found.outside_branch:
            return Verdict(valid=True, reason=found.reason, value=str(found.term))
        near = "; ".join(str(match.term) for match in found.candidates)
        reason = f"{found.reason} Closest: {near}." if near else found.reason
        return Verdict(valid=False, reason=clipped(reason, LONGEST_REASON))

    def describe_steps(self, op: str | None = None) -> dict[str, Any]:
        """The kinds of recipe step or, given an op, the JSON schema of that one."""
        if op:
            return describe_op(op)
        return {
            name: {"about": each.__doc__ or "", "fields": list(describe_op(name)["properties"])}
            for name, each in step_classes().items()
        }

    def _verdict(self, slot: str, value: str, interface: Interface) -> Verdict:
        engine = Engine(Table("", "", ()), interface, self.binding.target)
        written, problem = engine.answer(Set(slot=slot, value=value))
        if problem and problem.severity == "warning":
            raise Rejected(f"{problem.message} Only a curator may accept that.")
        return Verdict(valid=True, reason=f"It fits {slot} in {interface.name}.", value=as_text(written))

    def _branch(self, slot: str) -> Branch:
        interface = self.binding.interface(slot=slot)
        branch = self.binding.target.rule(interface, interface.slot(slot)).branch
        if branch is None:
            raise HarmonizerError(f"{slot} does not take ontology terms. See search_slots for what it takes.")
        return branch


def term_record(match: Match) -> Json:
    return present(term=str(match.term), score=match.score, definition=clipped(match.term.definition, 160))


def _listed(slot: Slot) -> Json:
    return {
        "name": slot.name,
        "title": slot.title,
        "description": clipped(slot.description, 100),
        "range": slot.range,
        "required": slot.required,
        "multivalued": slot.multivalued,
        "pattern": slot.pattern or None,
        "aliases": slot.aliases,
    }


def _detailed(slot: Slot) -> Json:
    return present(
        name=slot.name,
        title=slot.title,
        description=clipped(slot.description, 300),
        required=slot.required or None,
        units=slot.unit or slot.storage_units,
        allowed=slot.enum[:ALLOWED_VALUES],
        more_allowed=len(slot.enum[ALLOWED_VALUES:]) or None,
        examples=[clipped(example, 80) for example in slot.examples[:2]],
    )
