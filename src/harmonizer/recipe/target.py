"""A target: a compiled schema, plus what its declaration adds. The `targets` package builds these."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from harmonizer.ontology import TermIndex
from harmonizer.recipe.model import Candidate, Frozen
from harmonizer.recipe.output import Output
from harmonizer.recipe.prepass import Prepass
from harmonizer.recipe.problems import Remark
from harmonizer.recipe.rules import Role, SlotRule, default_rule
from harmonizer.schema import Interface, Schema, Slot

Suggester = Callable[[Interface, Mapping[str, str]], Mapping[str, Sequence[Candidate]]]
"""Suggests values for slots that have no source, from texts keyed by header (or `context`)."""


class DeclaredExport(Frozen):
    writer: str
    """The name of a general writer in `report.exports`, or `module:name` of the target's own."""
    description: str = ""


class Delivery(Frozen):
    """What to do with a job that is ready."""

    verb: str = "submit"
    file: str = "harmonized.csv"
    advice: str = "The table is {file}."
    title: str = ""
    """The archive's name for people."""
    takes: tuple[Literal["controls", "other columns", "read files", "drafts"], ...] = ()
    """What the archive takes besides rows of slots. `drafts` are sent to its portal."""


@dataclass(frozen=True, eq=False)
class Target:
    name: str
    schema: Schema
    terms: TermIndex
    prepass: Prepass = field(default_factory=Prepass)
    rule: Callable[[Interface, Slot], SlotRule] = lambda _interface, slot: default_rule(slot)
    vocabulary: Callable[[], Mapping[str, Any]] = dict
    """Loads the data files that say how scientists write each slot and interface."""
    suggest: Suggester = lambda _interface, _texts: {}
    remarks: Callable[[Mapping[str, Output]], Iterable[Remark]] = lambda _outputs: ()
    """Lists what the archive would refuse or lose of the outputs, though each value is valid."""
    questions: Callable[[Any], Iterable[Any]] = lambda _state: ()
    """Finds the target's own placeholders in a job's state."""
    archives: tuple[str, ...] = ()
    """The targets, itself among them, that can share one job's decisions."""
    own_slots: frozenset[str] = frozenset()
    """The slots that not all of those have."""
    definitions: Any = None
    """The archive's own lists of fields, if the schema is made from them."""
    companions: Mapping[str, Interface] = field(default_factory=dict)
    """The outputs that follow from the main one, by key."""
    exports: Mapping[str, DeclaredExport] = field(default_factory=dict)
    delivery: Delivery = field(default_factory=Delivery)
    row_name: str = "sample"
    needs: tuple[tuple[str, ...], ...] = ()
    """Groups of slots. A row with no value in some group is not written."""
    strict: bool = False
    """Whether every withheld value and unused table blocks, and a recipe must fit as a whole."""

    def slots_in_role(self, interface: Interface, role: Role) -> list[str]:
        return [name for name, slot in interface.slots.items() if self.rule(interface, slot).role == role]
