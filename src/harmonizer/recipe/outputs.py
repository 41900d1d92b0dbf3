"""Named outputs: which rows go to which, and which steps hold in each."""

from collections.abc import Sequence

import numpy as np

from harmonizer.errors import Rejected
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.steps import AddOutput, AnyStep, Omit, SlotStep
from harmonizer.recipe.target import Target
from harmonizer.tables import Table
from harmonizer.wording import quoted


def engines_for(
    table: Table, interface: str, added: Sequence[AddOutput], target: Target
) -> dict[str, Engine]:
    """Split the rows among the outputs, and return an engine for each by key, the largest first.

    A row goes to the output of the first step that selects it.
    """
    rest, selections = np.ones(table.row_count, bool), {}
    for step in added:
        column = table.column(step.column)
        for earlier in added[: added.index(step)]:
            if earlier.column == step.column and (both := sorted(set(earlier.values) & set(step.values))):
                raise Rejected(
                    f"The rows with {quoted(both)} already go to {earlier.interface}. Take them out there."
                )
        chosen = rest & np.isin(
            column.codes, [at for at, text in enumerate(column.values) if text in step.values]
        )
        if (name := target.schema.interface(step.interface).name) != step.interface:
            raise Rejected(f"Name the interface in full: {name}.")
        if name != interface:
            selections[name], rest = chosen, rest & ~chosen
    filled = {name: rows for name, rows in ({interface: rest} | selections).items() if rows.any()}
    engines = {}
    for name, rows in sorted((filled or {interface: rest}).items(), key=lambda item: -item[1].sum()):
        own = table if rows.all() else table.take(np.flatnonzero(rows).astype(np.int32))
        engine = Engine(own, target.schema.interface(name), target)
        engines[engine.interface.data_key] = engine
    return engines


def regrouped(steps: Sequence[AnyStep], interface: str, column: str, texts: Sequence[str]) -> list[AnyStep]:
    """Return the steps that send these rows to an interface, from wherever they go, beside those it has."""
    changes: list[AnyStep] = []
    values = tuple(texts)
    for step in (each for each in steps if each.op == "output" and each.column == column):
        kept = tuple(text for text in step.values if text not in texts)
        if step.interface == interface:
            values = (*kept, *texts)
        elif kept != step.values:
            changes.append(
                step.model_copy(update={"values": kept}) if kept else Omit(subject=min(step.claims()))
            )
    return [*changes, AddOutput(interface=interface, column=column, values=values)]


def layered(*layers: Sequence[SlotStep]) -> list[SlotStep]:
    """Merge layers of steps. A step is dropped if a later layer settles the same subject."""
    steps: list[SlotStep] = []
    for layer in layers:
        if steps and layer:
            settled = {subject for step in layer for subject in step.claims_anywhere()}
            steps = [step for step in steps if settled.isdisjoint(step.claims_anywhere())]
        steps += layer
    return steps
