"""A LinkML schema, compiled to what harmonizing needs."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from harmonizer.errors import NotFound, did_you_mean

Scalar = str | int | float | bool
Value = Scalar | tuple[Scalar, ...]
"""The value of an output cell. A multivalued slot holds a tuple."""

Definition = dict[str, Any]
"""A LinkML schema or one of its elements, as JSON."""

BaseType = Literal["string", "integer", "float", "boolean", "date", "datetime", "time"]


@dataclass(frozen=True)
class Slot:
    """A slot as one interface defines it: the same name can have other rules elsewhere."""

    name: str
    title: str = ""
    description: str = ""
    range: str = "string"
    type: BaseType = "string"
    required: bool = False
    recommended: bool = False
    multivalued: bool = False
    identifier: bool = False
    pattern: str = ""
    enum: tuple[str, ...] = ()
    """The only values allowed."""
    suggested: tuple[str, ...] = ()
    """An advisory value set: other values are allowed too."""
    null_words: tuple[str, ...] = ()
    """Texts that may stand in place of a value, such as `not collected`."""
    value_aliases: tuple[tuple[str, str], ...] = ()
    """Pairs of another spelling and the enum member that it means."""
    minimum: float | None = None
    maximum: float | None = None
    earliest: str = ""
    latest: str = ""
    """The bounds of a date, in ISO 8601."""
    fewest: int = 0
    most: int | None = None
    """How many values a list may hold."""
    unique_items: bool = False
    unit: str = ""
    """The UCUM code of the one unit that a bare number is in."""
    storage_units: tuple[str, ...] = ()
    """The UCUM codes allowed where a value names its unit."""
    preferred_unit: str = ""
    """The unit in words, which may contradict `unit` and `storage_units`."""
    aliases: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    comments: tuple[str, ...] = ()
    uri: str = ""

    @property
    def label(self) -> str:
        return self.title or self.name


@dataclass(frozen=True)
class Condition:
    """A precondition or postcondition of a class rule, on one slot."""

    slot: Slot
    absent: bool = False


@dataclass(frozen=True)
class ClassRule:
    description: str
    when: tuple[Condition, ...]
    then: tuple[Condition, ...]


@dataclass(frozen=True, eq=False)
class Interface:
    """A class whose instances are the rows of one table."""

    name: str
    slots: dict[str, Slot]
    title: str = ""
    description: str = ""
    container_slot: str = ""
    """The container class's slot that lists these rows. Some interfaces have none."""
    sheet_name: str = ""
    rules: tuple[ClassRule, ...] = ()
    unique_keys: tuple[tuple[str, ...], ...] = ()
    """Sets of slots whose values, taken together, no two rows may share."""
    unchecked: tuple[str, ...] = ()
    """A sentence for each constraint of the schema that is not enforced."""

    @property
    def label(self) -> str:
        label = self.title or self.name.removesuffix("Interface")
        return label[:1].upper() + label[1:]

    @property
    def data_key(self) -> str:
        """The key of these rows in the output: the container slot, or else a name in the same style."""
        words = re.findall(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])", self.name.removesuffix("Interface"))
        return self.container_slot or "_".join([*words, "data"]).lower()

    @property
    def identifier(self) -> Slot | None:
        return next((slot for slot in self.slots.values() if slot.identifier), None)

    def slot(self, name: str) -> Slot:
        if name not in self.slots:
            raise NotFound(f"{self.name} has no slot {name!r}.{did_you_mean(name, self.slots)}")
        return self.slots[name]


@dataclass(frozen=True, eq=False)
class Schema:
    name: str
    version: str
    interfaces: dict[str, Interface]
    prefixes: dict[str, str] = field(default_factory=dict)

    def interface(self, name: str) -> Interface:
        """Find an interface by its name, title or sheet name, so that `soil` will do."""
        for interface in self.interfaces.values():
            spellings = interface.name, interface.name.removesuffix("Interface"), interface.title
            if name and _fold(name) in map(_fold, (*spellings, interface.sheet_name)):
                return interface
        raise NotFound(f"There is no interface {name!r}. Choose one of: {', '.join(self.interfaces)}.")

    def interfaces_with(self, slot: str) -> list[Interface]:
        return [interface for interface in self.interfaces.values() if slot in interface.slots]


def _fold(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()
