"""A mapping while its reading is being worked out."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from harmonizer.prepass.headers import cues
from harmonizer.recipe.rules import SlotRule
from harmonizer.schema import Interface, Slot
from harmonizer.tables import Column, Table
from harmonizer.values import is_missing, split_header


@dataclass
class MappingDraft:
    table: Table
    columns: list[Column]
    slot: Slot
    interface: Interface
    rule: SlotRule
    context: str
    roles: tuple[str, ...] = ()
    settings: dict[str, Any] = field(default_factory=dict)
    """Fields of `Reading`."""
    assumptions: list[str] = field(default_factory=list)
    proven: dict[str, tuple[object, str]] = field(default_factory=dict)
    """The settings that the file itself proves, each with its value and the reason."""

    @cached_property
    def prose(self) -> str:
        return "\n".join(filter(None, (self.context, *self.table.preamble)))

    def having(self, *roles: str) -> list[Column]:
        return [column for column, role in zip(self.columns, self.roles, strict=True) if role in roles]

    def assume(self, assumption: str, **settings: object) -> None:
        self.assumptions.append(assumption)
        self.settings.update(settings)

    def prove(self, setting: str, value: object, why: str) -> None:
        self.settings[setting] = value
        self.proven[setting] = value, why

    def is_slots_own(self, column: Column) -> bool:
        """Whether the header is the slot's name or title."""
        return word_list(column.name) in (word_list(self.slot.name), word_list(self.slot.title))


def sample(column: Column, size: int = 200) -> list[str]:
    """Some of the distinct values, from all over the column, without the missing ones."""
    texts = column.values[:: len(column.values) // size + 1]
    return [text for text in texts if not is_missing(text) and text not in column.missing_codes]


@lru_cache(maxsize=4096)
def word_list(text: str) -> tuple[str, ...]:
    """
    >>> word_list("decimalLatitude_2 (NO3)")
    ('decimal', 'latitude', '2', 'no3')
    """
    return tuple(re.findall(r"[^\W_]+", cues.words(text)))


def name_words(column: Column) -> tuple[str, ...]:
    return word_list(split_header(column.name)[0])
