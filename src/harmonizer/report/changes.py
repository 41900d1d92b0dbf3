"""The cells that differ from their source by more than a conversion, by the decision that changed them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from harmonizer.ledger.answers import CHOSE
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.recipe.decided_rows import states_value
from harmonizer.recipe.decisions import DOCUMENT, MAP, Decision
from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.recipe.steps import SlotStep
from harmonizer.tables import Indices

Origin = Literal["document", "map", "agent", "recipe", "curator", "rules"]


@dataclass(frozen=True, eq=False)
class Change:
    key: str
    output: Output
    column: OutputColumn
    rows: Indices
    step: SlotStep
    decision: Decision
    actor: str
    proposal: Decision
    """The decision that first gave the value. It is another if a curator only confirmed that."""

    @property
    def origin(self) -> Origin:
        sources = {each.source for each in self.proposal.evidence}
        if self.proposal.author == "agent":
            return "agent"
        if sources & {DOCUMENT, MAP}:
            return "document" if DOCUMENT in sources else "map"
        return "rules" if self.decision.author == "prepass" else self.decision.author

    @property
    def confidence(self) -> float | None:
        return self.proposal.confidence if self.decision.confidence is None else self.decision.confidence

    @property
    def evidence(self) -> list[str]:
        texts = (each.quote_or_paraphrase for each in (*self.proposal.evidence, *self.decision.evidence))
        return [each for each in dict.fromkeys(texts) if each and not each.startswith(CHOSE)]

    @property
    def overwrites(self) -> bool:
        """Whether the source says something in any of the cells."""
        blank = (source.rows_with([""])[self.rows].all() for source in self.column.sources)
        return self.step.op != "map" and not all(blank)

    def cells(self, limit: int | None = None) -> list[dict[str, Any]]:
        rows, column = self.rows[:limit], self.column
        places = zip(*(source.addresses(rows) for source in column.sources), strict=True)
        addresses = [" + ".join(filter(None, each)) for each in places] or [""] * len(rows)
        return [
            {
                "row": row + 1,
                "sample": name,
                "cell": address,
                "old": column.shown_text(row),
                "new": as_text(column.stated[column.codes[row]]),
            }
            for row, name, address in zip(
                rows.tolist(), self.output.sample_names(rows), addresses, strict=True
            )
        ]

    def record(self, limit: int) -> dict[str, Any]:
        return {
            "output": self.key,
            "slot": self.column.slot.name,
            "description": self.step.describe(),
            "author": self.decision.author,
            "actor": self.actor or None,
            "origin": self.origin,
            "confidence": self.confidence,
            "evidence": self.evidence,
            "rows": _as_ranges(self.rows + 1),
            "cells": self.cells(limit),
        }


@remembered
def changes_of(state: State) -> list[Change]:
    deciders = {decision.action: (number, decision) for number, decision in state.standing.items()}
    found = []
    for key, output in state.outputs.items():
        for column in (each for slot, each in output.columns.items() if slot not in output.linked):
            for step, rows in _rows_by_step(column):
                number, decision = deciders.get(step) or (0, Decision(action=step, author="prepass"))
                actor = state.entries[number - 1].actor if number else ""
                found.append(
                    Change(key, output, column, rows, step, decision, actor, _proposal(decision, state))
                )
    return found


def _rows_by_step(column: OutputColumn) -> Iterator[tuple[SlotStep, Indices]]:
    overridden = column.rows_with(column.overrides) if column.overrides else None
    if column.mapping and states_value(column.mapping):
        stated = column.written if overridden is None else column.written & ~overridden
        yield from [(column.mapping, np.flatnonzero(stated).astype(np.int32))] * bool(stated.any())
    if overridden is not None:
        steps = list(dict.fromkeys(column.overrides.values()))
        places, step_of = {step: at for at, step in enumerate(steps)}, np.zeros(len(column.values), np.int32)
        step_of[list(column.overrides)] = [places[each] for each in column.overrides.values()]
        rows = np.flatnonzero(overridden).astype(np.int32)
        rows = rows[np.argsort(step_of[column.codes[rows]], kind="stable")]
        used, starts = np.unique(step_of[column.codes[rows]], return_index=True)
        yield from zip(map(steps.__getitem__, used.tolist()), np.split(rows, starts[1:]), strict=False)


def _proposal(decision: Decision, state: State) -> Decision:
    value = getattr(decision.action, "value", None)
    for entry in state.attempts(min(decision.action.claims())) if value else ():
        earlier = entry.decision
        is_machine = earlier and earlier.author in ("prepass", "agent") and not entry.rejection
        if earlier and is_machine and getattr(earlier.action, "value", None) == value:
            return earlier
    return decision


def _as_ranges(numbers: Indices) -> str:
    """
    >>> _as_ranges(np.array([1, 2, 3, 7, 9, 10]))
    '1-3,7,9-10'
    """
    ends = np.flatnonzero(np.diff(numbers) != 1)
    pairs = zip(numbers[np.r_[0, ends + 1]].tolist(), numbers[np.r_[ends, -1]].tolist(), strict=True)
    return ",".join(f"{first}-{last}" if last > first else str(first) for first, last in pairs)
