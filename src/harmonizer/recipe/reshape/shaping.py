"""Applying the structural steps: each table's own, then the stacking, then those of the stacked rows."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from harmonizer.errors import HarmonizerError, NotFound, Rejected, did_you_mean
from harmonizer.limits import load_limits
from harmonizer.recipe.reshape.attaching import header_overlap, renamed, stack, with_header
from harmonizer.recipe.reshape.blocks import fill_down
from harmonizer.recipe.reshape.joining import join
from harmonizer.recipe.reshape.qualifying import qualify
from harmonizer.recipe.reshape.results import spread_results
from harmonizer.recipe.steps import (
    AnyStep,
    BorrowHeader,
    Constant,
    Exclude,
    FillDown,
    Join,
    Lookup,
    Qualify,
    Results,
    Rework,
    SkipTable,
    Stack,
    TableStep,
    UseTable,
)
from harmonizer.tables import Note, Table

SAME_TABLE = 0.6
"""The share of headers that a renamed table must have in common with the one a step names."""
NO_ROWS = Table("", "", ())

Link = BorrowHeader | Join | Rework
"""A step in the chain of one table, or of the stacked rows."""


@dataclass(frozen=True)
class Applied:
    step: Link
    before: Table
    after: Table


@dataclass(frozen=True, eq=False)
class Shaped:
    table: Table
    unused: tuple[Table, ...]
    """The tables that no step mentions."""
    sources: dict[str, Table]
    """The tables as read, by the names that the steps call them."""
    chains: dict[str | None, list[Applied]]
    """The steps applied to each table, in order. The key None holds those for the stacked rows."""
    stacked: tuple[str, ...] = ()
    """The names of the tables that supplied the rows, in order."""

    def prepared(self, name: str) -> Table:
        """A table after its own steps."""
        return chain[-1].after if (chain := self.chains.get(name)) else self.sources[name]


class Shaper:
    """Applies structural steps. It caches each result, so a changed step reruns only those after it."""

    def __init__(self) -> None:
        self._recent: dict[Hashable, Table] = {}
        self._older: dict[Hashable, Table] = {}

    def shape(self, tables: Sequence[Table], steps: Iterable[AnyStep], lenient: bool = False) -> Shaped:
        """`lenient` passes over steps that do not fit, as a draft must while it lacks some of its own."""
        steps = list(steps)
        if any(isinstance(step, Exclude) for step in steps):
            return Shaped(NO_ROWS, (), {}, {})
        self._older, self._recent = self._recent, {}
        return _Run(tables, steps, self._remembered, lenient).shaped()

    def _remembered(self, key: Hashable, compute: Callable[[], Table]) -> Table:
        if key not in self._recent:
            self._recent[key] = self._older.get(key) or compute()
        return self._recent[key]


def shape(tables: Sequence[Table], steps: Iterable[AnyStep]) -> Shaped:
    return Shaper().shape(tables, steps)


class _Run:
    def __init__(
        self,
        tables: Sequence[Table],
        steps: Sequence[AnyStep],
        remembered: Callable[[Hashable, Callable[[], Table]], Table],
        lenient: bool,
    ) -> None:
        self.tables, self.steps, self.remembered, self.lenient = tables, steps, remembered, lenient
        self.table_steps = [step for step in steps if isinstance(step, TableStep)]
        self.by_name = {table.name: table for table in tables}
        self.links: dict[str | None, list[Link]] = defaultdict(list)
        for step in steps:
            if isinstance(step, Link):
                self.links[_owner(step)].append(step)
        self.limits = load_limits()
        self.sources: dict[str, Table] = {}
        self.chains: dict[str | None, list[Applied]] = {}

    def shaped(self) -> Shaped:
        skipped = {step.table for step in self.table_steps if isinstance(step, SkipTable)}
        main = [step.table for step in self.table_steps if isinstance(step, UseTable)]
        names = main[:1] or [table.name for table in self.tables if table.name not in skipped][:1]
        names += [step.table for step in self.table_steps if isinstance(step, Stack)]
        parts = tuple(self.to_stack(name) for name in dict.fromkeys(names))
        headers = {name for part in parts for name in part.by_name}
        self.limits.check_shape("The stacked table", sum(part.row_count for part in parts), len(headers))
        table = self.chain(None, self.remembered(parts, partial(stack, *parts))) if parts else NO_ROWS
        # A step for a table that is not in use must still fit it, or a typo would pass unnoticed.
        used = set(self.sources.values())
        for owner in filter(None, list(self.links)):
            self.prepared(owner)
        unused = tuple(each for each in self.tables if each not in used and each.name not in skipped)
        if doubts := tuple(self.doubts(unused)):
            table = replace(table, notes=(*table.notes, *doubts))
        return Shaped(table, unused, self.sources, self.chains, tuple(dict.fromkeys(names)))

    def to_stack(self, name: str) -> Table:
        table = self.prepared(name)
        for step in self.table_steps:
            if isinstance(step, Stack) and step.table == name and step.renamed:
                return self.remembered((step.renamed, table), partial(renamed, table, dict(step.renamed)))
        return table

    def doubts(self, unused: Sequence[Table]) -> Iterator[Note]:
        """A note for each sheet that was found by its headers alone, if another sheet has them too."""
        for name, table in self.sources.items():
            if table.sheet and not _is_sheet(name, table):
                twins = (each for each in unused if header_overlap(each.by_name, table.by_name) >= SAME_TABLE)
                if twin := next(twins, None):
                    message = (
                        f"{table.name} was taken for the recipe's {name}, but {twin.name} is like it too."
                    )
                    yield Note("other-sheet", message, uncertain=True)

    def source(self, name: str) -> Table:
        if name not in self.sources:
            self.sources[name] = self.find(name)
        return self.sources[name]

    def find(self, name: str) -> Table:
        if name in self.by_name:
            return self.by_name[name]
        named = {step.table for step in self.table_steps} | {each.name for each in self.sources.values()}
        headers = next((step.columns for step in self.table_steps if step.table == name), ())
        overlaps = {
            table: header_overlap(headers, table.by_name) for table in self.tables if table.name not in named
        }
        alike = [table for table, overlap in overlaps.items() if overlap >= SAME_TABLE]
        best = max(alike, key=lambda table: (_is_sheet(name, table), overlaps[table]), default=None)
        if best is None:
            known = ", ".join(table.name for table in self.tables) or "none"
            raise NotFound(f"There is no table {name!r}, nor one with its columns. The tables are: {known}.")
        return best

    def prepared(self, name: str) -> Table:
        table = self.source(name)
        if name in self.chains:
            return self.chains[name][-1].after if self.chains[name] else table
        table = self.chain(name, table)
        if table.name != name and any(isinstance(each.step, Constant | Lookup) for each in self.chains[name]):
            message = (
                f"{table.name} was given values that the recipe states for {name}. Check that they hold."
            )
            table = replace(table, notes=(*table.notes, Note("other-table", message, uncertain=True)))
        return table

    def chain(self, name: str | None, table: Table) -> Table:
        pending = sorted(self.links.get(name, ()), key=_stage)
        done = self.chains[name] = []
        while pending:
            step = next((each for each in pending if table.by_name.keys() >= set(_reads(each))), None)
            if step is None and self.lenient:
                break
            if step is None:
                raise _missing_column_error(pending, table)
            pending = [each for each in pending if each is not step]
            with suppress(*[HarmonizerError] * self.lenient):
                done.append(Applied(step, table, self.applied(step, table)))
                table = done[-1].after
            self.limits.check_shape(f"{table.name}, reshaped,", table.row_count, len(table.columns))
        return table

    def applied(self, step: Link, table: Table) -> Table:
        key = step.model_copy(update={"assumption": ""}) if step.assumption else step
        if isinstance(step, BorrowHeader):
            model = self.source(step.like) if step.like else None
            return self.remembered((key, table, model), partial(with_header, table, model, step.names))
        if isinstance(step, Join):
            if step.table == step.to:
                raise Rejected(f"{step.table} cannot be joined to itself.")
            other = self.prepared(step.table)
            return self.remembered((key, table, other), partial(join, table, other, step))
        if isinstance(step, FillDown):
            return self.remembered((key, table), partial(fill_down, step, table))
        if isinstance(step, Qualify):
            return self.remembered((key, table), partial(qualify, step, table))
        if isinstance(step, Results):
            return self.remembered((key, table), partial(spread_results, step, table))
        from harmonizer.recipe.reshape.reworking import rework  # It needs pandas, which most jobs do not.

        return self.remembered((key, table), partial(rework, step, table))


def _is_sheet(name: str, table: Table) -> bool:
    """Whether a step's name for a table is that of this sheet, in a workbook of any name."""
    return bool(table.sheet) and name.endswith(f":{table.sheet}")


def _owner(step: Link) -> str | None:
    return step.to if isinstance(step, Join) else step.table


def _stage(step: Link) -> int:
    return step.stage if isinstance(step, Rework) else 0 if isinstance(step, Join) else -2


def _reads(step: Link) -> tuple[str, ...]:
    return () if isinstance(step, BorrowHeader) else step.reads()


def _missing_column_error(pending: Sequence[Link], table: Table) -> NotFound:
    """The error for steps that cannot run. It prefers a missing column that no pending step would make."""
    to_come = {name for step in pending if isinstance(step, Rework) for name in step.makes()}
    lacking = [(step, name) for step in pending for name in _reads(step) if name not in table.by_name]
    step, name = min(lacking, key=lambda pair: pair[1] in to_come)
    hint = did_you_mean(name, table.by_name)
    return NotFound(f"{table.name} has no column {name!r}.{hint} This step needs it: {step.describe()}.")
