"""A target: a compiled schema, plus what the schema cannot say."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harmonizer.ontology import TermIndex
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.rules import SlotRule, default_rule
from harmonizer.recipe.series import Series
from harmonizer.schema import Interface, Schema, Slot

Suggester = Callable[[Interface, Mapping[str, str]], Mapping[str, Sequence[Candidate]]]
"""From texts keyed by header (or `context`), candidate values for slots that have no source."""


@dataclass(frozen=True, eq=False)
class Target:
    name: str
    schema: Schema
    terms: TermIndex
    rule: Callable[[Interface, Slot], SlotRule] = lambda _interface, slot: default_rule(slot)
    vocabulary: Path | None = None
    """A folder of data files that say how scientists write each slot and interface."""
    suggest: Suggester = lambda _interface, _texts: {}
    portal_workbook: bool = False
    """Whether the archive imports a workbook with a header row of slot titles."""
    series: Series | None = None
    """Set where the rows are readings in time, which the input's tables must be reshaped into."""
