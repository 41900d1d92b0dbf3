"""The engine: a table and steps in, validated values out. The same input gives the same output."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

import numpy as np

from harmonizer.coded import joined, picked, unusual
from harmonizer.errors import HarmonizerError, Rejected
from harmonizer.recipe.constraints import enforce_class_rules
from harmonizer.recipe.convert import Batch, Converted, convert, convert_answer
from harmonizer.recipe.convert.substances import with_stated_basis
from harmonizer.recipe.output import PART_SEPARATOR, Mask, Output, OutputColumn, Overlay, Rows
from harmonizer.recipe.problems import DECLARED, Problem, Unread
from harmonizer.recipe.steps import AnyStep, Edit, Map, Replace, Set, SlotStep
from harmonizer.recipe.target import Target
from harmonizer.recipe.utc import in_utc
from harmonizer.schema import Interface, Slot, Value
from harmonizer.tables import Table, distinct_rows

WITHHELD = Problem("withheld", "Withheld by a decision.", severity="info")


class Engine:
    """Applies slot steps to one table and interface. It caches columns, so an edit converts only its own."""

    def __init__(self, table: Table, interface: Interface, target: Target) -> None:
        self.table, self.interface, self.target = table, interface, target
        remember = lru_cache(maxsize=2 * len(interface.slots) + 16)
        self.mapped = remember(self._mapped)
        self._filled = remember(self._fill)
        self._in_utc = lru_cache(maxsize=4)(partial(in_utc, table))
        self._edited: dict[str, tuple[OutputColumn, list[Edit], OutputColumn]] = {}
        self._answers: dict[tuple[str, str], Converted] = {}
        self._needs = tuple(group for group in target.needs if interface.slots.keys() >= set(group))

    def run(self, steps: Iterable[SlotStep]) -> Output:
        """Apply the steps and return the output. Each must fit the table: check that with `misfit`."""
        general: dict[str, list[SlotStep]] = defaultdict(list)
        edits: dict[str, list[Edit]] = defaultdict(list)
        for step in steps:
            if step.op == "edit":
                edits[step.slot].append(step)
            else:
                general[step.slot].append(step)
        columns = {
            name: self._with_edits(self._filled(name, tuple(general[name])), edits[name])
            for name in self.interface.slots
            if name in general or name in edits
        }
        for name, column in list(columns.items()):
            if (rule := self.target.rule(self.interface, column.slot)).utc:
                dates = columns.get(rule.date_slot)
                columns[name], moved = self._in_utc(column, dates)
                columns |= {rule.date_slot: moved} if moved else {}
        return enforce_class_rules(Output(self.table, self.interface, columns, self._needs))

    def misfit(self, step: AnyStep) -> str | None:
        """Why the step cannot apply to this table and interface, if it cannot."""
        try:
            for column in step.source_columns():
                self.table.column(column)
            if isinstance(step, SlotStep):
                self.interface.slot(step.slot)
            if isinstance(step, Replace | Set | Edit):
                self.answer(step)
            if isinstance(step, Edit) and not self.rows_edited(step):
                return "The row that was edited no longer gives a sample or reading that has this slot."
        except HarmonizerError as error:
            return str(error)
        return None

    def answer(self, step: Replace | Set | Edit) -> tuple[Value | None, Problem | None]:
        """Convert the value that a step states, and return any warning too. Raises `Rejected` if invalid."""
        if step.value is None:
            return None, WITHHELD
        if not (converted := self._answers.get(key := (step.slot, step.value))):
            slot = self.interface.slot(step.slot)
            converted = self._answers[key] = convert_answer(step.value, slot, self.interface, self.target)
        value, problem = converted.values[0], converted.problems.get(0)
        if value is not None or (problem and problem.code == DECLARED):
            return value, problem
        if problem is None:
            raise Rejected(f"The value for {step.slot} is blank. Give a value, or withhold it.")
        likely = ", ".join(repr(candidate.value) for candidate in problem.candidates[:3])
        hint = f"Closest: {likely}." if likely and not problem.setting else ""
        raise Rejected(" ".join(filter(None, (f"{step.slot}:", problem.message, problem.fix, hint))))

    def rows_edited(self, step: Edit) -> list[int]:
        """The rows of the current table that come from the source rows that were edited."""
        return [
            row
            for name, origins in self.table.origins.items()
            if step.under in (None, name)
            for each in step.origins
            for row in origins.rows_from((each.table, each.header), each.line)
        ]

    def rows_where(self, where: Iterable[tuple[str, str]]) -> Mask:
        rows = np.ones(self.table.row_count, bool)
        for name, text in where:
            rows &= self.table.column(name).rows_with([text])
        return rows

    def rows_saying(self, mapping: Map, source: str) -> Mask:
        """The rows in which the mapping's columns, taken together, hold this text."""
        texts = source.split(PART_SEPARATOR, len(mapping.columns) - 1)
        if len(texts) != len(mapping.columns):
            return np.zeros(self.table.row_count, bool)
        return self.rows_where(zip(mapping.columns, texts, strict=True))

    def _mapped(self, step: Map) -> OutputColumn:
        slot = self.interface.slot(step.slot)
        sources = tuple(map(self.table.column, step.columns))
        parts, codes = distinct_rows(sources)
        missing_codes = tuple(code for column in sources for code in column.missing_codes)
        parts, unread = _without_unread(parts)
        batch = Batch(parts, np.bincount(codes, minlength=len(parts[0])), missing_codes)
        reading = with_stated_basis(step.reading, sources, self.target.rule(self.interface, slot))
        converted = convert(batch, reading, slot, self.interface, self.target)
        return OutputColumn(slot, converted.values, codes, converted.problems | unread, step, sources)

    def _fill(self, name: str, steps: Sequence[SlotStep]) -> OutputColumn:
        """Build a slot's column by applying its mapping, then replacements, then constants and groups."""
        column = self._base(self.interface.slot(name), steps)
        sets = [step for step in steps if isinstance(step, Set)]
        overlays, empty = [], column.empty
        # "Not known" for all rows gives way to whatever is known of some.
        unknown = [step for step in sets if not step.where and self.answer(step)[0] is None]
        for step in (*sorted((each for each in sets if each not in unknown), key=_precedence), *unknown):
            rows = self.rows_where(step.where)
            rows = rows & empty if step.only_missing or step in unknown else rows
            overlays.append(self._overlay(step, np.flatnonzero(rows)))
            empty = empty & ~rows
        return column.overlaid(overlays)

    def _with_edits(self, column: OutputColumn, edits: list[Edit]) -> OutputColumn:
        """Apply edits to a column. Only those new since the last run are applied, to keep editing quick."""
        base, done, edited = self._edited.get(column.slot.name, (column, [], column))
        if base is not column or edits[: len(done)] != done:
            done, edited = [], column
        edited = edited.overlaid([self._overlay(step, self.rows_edited(step)) for step in edits[len(done) :]])
        self._edited[column.slot.name] = column, edits, edited
        return edited

    def _base(self, slot: Slot, steps: Sequence[SlotStep]) -> OutputColumn:
        mapping = next((step for step in steps if isinstance(step, Map)), None)
        if mapping is None:
            return OutputColumn.blank(slot, self.table.row_count)
        replacements = [step for step in steps if isinstance(step, Replace)]
        overlays = [self._overlay(step, self.rows_saying(mapping, step.source)) for step in replacements]
        return self.mapped(mapping).overlaid(overlays)

    def _overlay(self, step: Replace | Set | Edit, rows: Rows) -> Overlay:
        return Overlay(rows, *self.answer(step), step)


def _without_unread(parts: list[Sequence[str]]) -> tuple[list[Sequence[str]], dict[int, Problem]]:
    """Blank the combinations that hold a cell which reshaping could not read, and return their problems."""
    unread = {
        at: text.problem
        for places, texts in map(unusual, parts)
        if Unread in set(map(type, texts))
        for at, text in zip(places, texts, strict=True)
        if isinstance(text, Unread)
    }
    if unread:
        places = np.arange(len(parts[0]))
        places[list(unread)] = -1
        parts = [picked(joined([part, [""]]), places) for part in parts]
    return parts, unread


def _precedence(step: Set) -> tuple[bool, int]:
    """Sort key that lets a narrower group win: it overwrites last, or fills the gaps first."""
    return step.only_missing, -len(step.where) if step.only_missing else len(step.where)
