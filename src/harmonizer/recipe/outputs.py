"""Named outputs: which rows go to which, and which steps hold in each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from harmonizer.errors import Rejected
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.output import Mask, Output, OutputColumn
from harmonizer.recipe.reshape import Shaped
from harmonizer.recipe.steps import AddTab, AnyStep, Divide, LeaveOut, SlotStep
from harmonizer.recipe.target import Target
from harmonizer.schema import Value
from harmonizer.tables import Column, Indices, Table
from harmonizer.values import is_missing


@dataclass(frozen=True, eq=False)
class Allotment:
    """Where the rows of the shaped table go."""

    table: Table
    samples: Mapping[str, Engine]
    """The outputs that share out the samples, by key, the largest first."""
    tabs: Mapping[str, Engine]
    """The outputs that say more about some of them."""
    rows: Mapping[str, Indices]
    """The rows of the table that each output has."""
    left_out: Mapping[LeaveOut, Indices]
    """The rows that go nowhere, by the step that says so."""

    @cached_property
    def engines(self) -> dict[str, Engine]:
        return {**self.samples, **self.tabs}

    @cached_property
    def linked(self) -> frozenset[str]:
        """The slots that every sample has, which a tab repeats."""
        return frozenset.intersection(*(frozenset(each.interface.slots) for each in self.samples.values()))

    @cached_property
    def kept(self) -> Mask:
        return _without(self.left_out.values(), self.table.row_count)

    @cached_property
    def absent(self) -> Engine:
        """An engine for the rows that are left out, to find the decisions that are about them."""
        main = next(iter(self.samples.values()))
        return Engine(self.table.take(_numbers(~self.kept)), main.interface, main.target)

    def with_links(self, key: str, tab: Output, samples: Mapping[str, Output]) -> Output:
        """Give a tab's rows the linked slots of their samples."""
        linked, columns = self.linked.intersection(tab.interface.slots), dict(tab.columns)
        for slot in linked:
            values: list[Value | None] = []
            codes = np.zeros(self.table.row_count, np.int32)
            for own, output in samples.items():
                codes[self.rows[own]] = output.column(slot).codes + len(values)
                values += output.column(slot).values
            if (
                column := OutputColumn(tab.interface.slots[slot], values, codes[self.rows[key]])
            ).written.any():
                columns[slot] = column
        ordered = {name: columns[name] for name in tab.interface.slots if name in columns}
        return replace(tab, columns=ordered, linked=linked)


def allot(shaped: Shaped, interface: str, steps: Sequence[AnyStep], target: Target) -> Allotment:
    """Share out the rows. Those that no `Divide` step names get `interface`."""
    table, kept = shaped.table, kept_rows(shaped.table, steps)
    chosen = {interface: kept}
    for step in (each for each in steps if isinstance(each, Divide)):
        groups, given = groups_of(shaped, step.column), dict(step.groups)
        for name in dict.fromkeys(given.values()).keys() - {interface}:
            chosen[name] = kept & groups.rows_with(text for text, each in given.items() if each == name)
            chosen[interface] = chosen[interface] & ~chosen[name]
    ranked = sorted(chosen.items(), key=lambda item: (-item[1].sum(), item[1].argmax() if len(kept) else 0))
    chosen = {name: rows for name, rows in ranked if rows.any()} or {interface: kept}
    # A tab may be one of another archive that shares the job.
    added = (
        step for step in steps if isinstance(step, AddTab) and step.interface in target.schema.interfaces
    )
    tabs = {step.interface: kept & _tab_rows(table, step) for step in added}
    if both := sorted(tabs.keys() & chosen.keys()):
        raise Rejected(f"{both[0]} cannot be both a kind of sample and a tab. Take the tab away first.")
    numbers = {name: _numbers(rows) for name, rows in (chosen | tabs).items() if name in chosen or rows.any()}
    engines = {
        name: Engine(
            table if len(rows) == len(kept) else table.take(rows), target.schema.interface(name), target
        )
        for name, rows in numbers.items()
    }
    keys = {name: engine.interface.data_key for name, engine in engines.items()}
    return Allotment(
        table,
        {keys[name]: each for name, each in engines.items() if name in chosen},
        {keys[name]: each for name, each in engines.items() if name in tabs},
        {keys[name]: rows for name, rows in numbers.items()},
        left_out_rows(table, steps),
    )


def kept_rows(table: Table, steps: Sequence[AnyStep]) -> Mask:
    return _without(left_out_rows(table, steps).values(), table.row_count)


def _without(parts: Iterable[Indices], count: int) -> Mask:
    rows = np.ones(count, bool)
    for each in parts:
        rows[each] = False
    return rows


def left_out_rows(table: Table, steps: Sequence[AnyStep]) -> dict[LeaveOut, Indices]:
    """The rows that each step leaves out. Of the steps that mean a row, the last one decides."""
    ordered = [each for each in steps if isinstance(each, LeaveOut)]
    deciding = np.full(table.row_count, -1)
    for at, step in enumerate(ordered):
        deciding[rows_meant(table, step)] = at
    found = {step: _numbers(deciding == at) for at, step in enumerate(ordered) if not step.back}
    return {step: rows for step, rows in found.items() if len(rows)}


def rows_meant(table: Table, step: LeaveOut) -> Mask:
    if step.column:
        return table.column(step.column).rows_with(step.values)
    rows = np.zeros(table.row_count, bool)
    for origins in table.origins.values():
        for code, (name, _) in enumerate(origins.places):
            lines = [each.line for each in step.origins if each.table == name]
            rows |= (origins.codes == code) & np.isin(origins.lines, lines)
    return rows


def groups_of(shaped: Shaped, column: str | None) -> Column:
    """Each row's group: its text in the column or, without one, the table that it was stacked from."""
    table = shaped.table
    if column and (len(shaped.stacked) < 2 or "" not in table.column(column).values):
        return table.column(column)
    names = {shaped.sources[name].label: name for name in shaped.stacked}
    texts = np.full(table.row_count, "", object)
    for origins in table.origins.values():
        own = np.array([names.get(label, "") for label, _ in origins.places], object)[origins.codes]
        texts = np.where(origins.lines > 0, own, texts)
    stated = table.column(column).texts() if column else [""] * table.row_count
    return Column.from_texts(column or "", (one or other for one, other in zip(stated, texts, strict=True)))


def _tab_rows(table: Table, step: AddTab) -> Mask:
    rows = np.full(table.row_count, not step.having)
    for column in map(table.column, step.having):
        rows |= ~column.rows_with(filter(is_missing, column.values))
    return rows & table.column(step.column).rows_with(step.values) if step.column else rows


def _numbers(rows: Mask) -> Indices:
    return np.flatnonzero(rows).astype(np.int32)


def layered(*layers: Sequence[SlotStep]) -> list[SlotStep]:
    """Merge layers of steps. A step is dropped if a later layer settles the same subject."""
    steps: list[SlotStep] = []
    for layer in layers:
        if steps and layer:
            settled = {subject for step in layer for subject in step.claims_anywhere()}
            steps = [step for step in steps if settled.isdisjoint(step.claims_anywhere())]
        steps += layer
    return steps
