"""What the engine makes: for each slot, a value or the reason for none in every row."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from harmonizer.coded import Numbers, as_floats, is_none
from harmonizer.recipe.problems import DECLARED, NOT_STORABLE, Problem, as_written
from harmonizer.recipe.steps import Map, SlotStep
from harmonizer.schema import Interface, Slot, Value
from harmonizer.tables import Cell, Column, Indices, Table
from harmonizer.values.instants import instants_of

Mask = NDArray[np.bool_]
Rows = Mask | NDArray[np.intp] | Sequence[int]

PART_SEPARATOR = " | "
"""Separates the source texts of a value that was combined from several columns."""


@dataclass(frozen=True, eq=False)
class OutputColumn:
    """One slot's values for all rows. Each distinct outcome is stored once, and `codes` gives each row's."""

    slot: Slot
    values: list[Value | None] | Numbers
    codes: Indices
    problems: dict[int, Problem] = field(default_factory=dict)
    """Keyed by index into `values`, like `overrides`."""
    mapping: Map | None = None
    sources: tuple[Column, ...] = ()
    overrides: dict[int, SlotStep] = field(default_factory=dict)

    @classmethod
    def blank(cls, slot: Slot, rows: int) -> OutputColumn:
        return cls(slot, [None], np.zeros(rows, np.int32))

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.codes, minlength=len(self.values))

    @cached_property
    def texts(self) -> list[str]:
        """Each of `values` as a cell of a table."""
        return list(map(as_text, self.values))

    @cached_property
    def numbers(self) -> NDArray[np.float64]:
        """The `values` of a slot of numbers, with NaN for none."""
        return as_floats(self.values)

    @cached_property
    def instants(self) -> NDArray[np.datetime64]:
        """The `values` of a slot of UTC instants, with NaT for any other."""
        return instants_of(self.values)

    @cached_property
    def written(self) -> Mask:
        """The rows that have a value."""
        return ~is_none(self.values)[self.codes]

    @cached_property
    def in_question(self) -> Mask:
        """The rows whose value is withheld until a question is answered."""
        return self.rows_with(
            index for index, problem in self.problems.items() if problem.severity == "error"
        )

    @property
    def empty(self) -> Mask:
        return ~self.written & ~self.in_question & ~self.declared

    @cached_property
    def declared(self) -> Mask:
        """The rows that hold one of the slot's null words."""
        return self.rows_with(index for index, each in self.problems.items() if each.code == DECLARED)

    @cached_property
    def stated(self) -> Sequence[Value | None]:
        """`values` as files have them: with the null words."""
        words = {at: each.name for at, each in self.problems.items() if each.code == DECLARED}
        stated = {at: (each,) if self.slot.multivalued else each for at, each in words.items()}
        return [stated.get(at, value) for at, value in enumerate(self.values)] if words else self.values

    def is_withheld(self, index: int) -> bool:
        return self.stated[index] is None

    @cached_property
    def kept(self) -> Mask:
        """The rows whose value the archive cannot store, which the companion file keeps."""
        return self.rows_with(index for index, each in self.problems.items() if each.code == NOT_STORABLE)

    def rows_with(self, indices: Iterable[int]) -> Mask:
        chosen = np.zeros(len(self.values), bool)
        chosen[list(indices)] = True
        return chosen[self.codes] if chosen.any() else np.zeros(len(self.codes), bool)

    def problem_rows(self) -> Iterator[tuple[Problem, NDArray[np.intp]]]:
        """Each problem that some row still has, with those rows."""
        rows = np.flatnonzero(self.rows_with(self.problems))
        rows = rows[np.argsort(self.codes[rows], kind="stable")]
        indices, starts = np.unique(self.codes[rows], return_index=True)
        ends = [*starts.tolist()[1:], len(rows)]
        for index, start, end in zip(indices.tolist(), starts.tolist(), ends, strict=False):
            yield self.problems[index], rows[start:end]

    def value(self, row: int) -> Value | None:
        return self.values[int(self.codes[row])]

    def problem(self, row: int) -> Problem | None:
        return self.problems.get(int(self.codes[row]))

    def source_text(self, row: int) -> str:
        """The row's source text, spelled as a `Replace` step must give it."""
        texts = [column.text(row) for column in self.sources]
        return PART_SEPARATOR.join(texts) if any(texts) else ""

    def shown_text(self, row: int) -> str:
        """The row's source text as the file has it, for people to read."""
        texts = [as_written(column.text(row)) for column in self.sources]
        return PART_SEPARATOR.join(texts) if any(texts) else ""

    def source_cells(self, row: int) -> list[Cell]:
        return [cell for column in self.sources if (cell := column.cell(row))]

    def steps(self, row: int) -> list[SlotStep]:
        """The steps that made one cell."""
        return [step for step in (self.mapping, self.overrides.get(int(self.codes[row]))) if step]

    def overlaid(self, overlays: Sequence[Overlay]) -> OutputColumn:
        if not overlays:
            return self
        values, codes = self.values + [each.value for each in overlays], self.codes.copy()
        problems, overrides = dict(self.problems), dict(self.overrides)
        for index, overlay in enumerate(overlays, start=len(self.values)):
            codes[overlay.rows] = index
            if overlay.problem:
                problems[index] = overlay.problem
            if overlay.step:
                overrides[index] = overlay.step
        return replace(self, values=values, codes=codes, problems=problems, overrides=overrides)


@dataclass(frozen=True)
class Overlay:
    """A value or problem that replaces what some rows had."""

    rows: Rows
    value: Value | None
    problem: Problem | None
    step: SlotStep | None = None


@dataclass(frozen=True, eq=False)
class Output:
    table: Table
    interface: Interface
    columns: dict[str, OutputColumn]
    """By slot, in the interface's order. Only slots that some step fills."""
    needs: tuple[tuple[str, ...], ...] = ()
    """Groups of slots, in each of which a row needs a value."""
    linked: frozenset[str] = frozenset()
    """In a tab, the slots that repeat the sample's own row. They are checked and asked about there."""

    @cached_property
    def complete(self) -> Mask:
        """The rows that are written."""
        rows = np.ones(self.row_count, bool)
        for group in self.needs:
            rows &= np.logical_or.reduce([self.column(slot).written for slot in group])
        return rows

    @property
    def row_count(self) -> int:
        return self.table.row_count

    def column(self, slot: str) -> OutputColumn:
        return self.columns.get(slot) or OutputColumn.blank(self.interface.slot(slot), self.row_count)

    def row(self, row: int) -> dict[str, Value]:
        cells = ((slot, column.stated[column.codes[row]]) for slot, column in self.columns.items())
        return {slot: value for slot, value in cells if value is not None}

    def sample_name(self, row: int) -> str:
        return self.sample_names([row])[0]

    def sample_names(self, rows: Indices | list[int]) -> list[str]:
        identifier = self.interface.identifier
        if not (column := self.columns.get(identifier.name) if identifier else None):
            return [""] * len(rows)
        if len(rows) < 1000:
            return [as_text(column.values[code]) for code in column.codes[rows].tolist()]
        return list(map(column.texts.__getitem__, column.codes[rows].tolist()))

    @cached_property
    def unmapped(self) -> tuple[Column, ...]:
        used = {source.name for column in self.columns.values() for source in column.sources}
        return tuple(column for column in self.table.columns if column.name not in used)


def as_text(value: Value | None) -> str:
    """A value as a cell of a table.

    >>> as_text(("metagenomics", "metabolomics")), as_text(7.0), as_text(None)
    ('metagenomics; metabolomics', '7', '')
    """
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return "; ".join(map(as_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else repr(value).removesuffix(".0")
