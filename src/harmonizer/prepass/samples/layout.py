"""Which table holds the samples, and how the others attach to it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from harmonizer.errors import Rejected
from harmonizer.prepass.headers.cues import headers_of
from harmonizer.prepass.headers.lexicon import fold
from harmonizer.prepass.samples.blocks import propose_fill_down
from harmonizer.prepass.samples.drafting import (
    decided,
    in_force,
    is_key,
    is_numeric,
    is_place,
    is_settled,
    named_rows,
    named_samples,
    stated,
)
from harmonizer.prepass.samples.flags import propose_flags
from harmonizer.prepass.samples.joins import find_keys, propose_join
from harmonizer.prepass.samples.names import keys_in_names
from harmonizer.prepass.samples.results import propose_results
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.reshape import Shaped, Shaper, header_overlap, renamed, stack
from harmonizer.recipe.reshape.keys import holds_dates
from harmonizer.recipe.steps import (
    AnyStep,
    BorrowHeader,
    Join,
    Pivot,
    Results,
    Rework,
    RowStep,
    Stack,
    TableStep,
    Unpivot,
    UseTable,
)
from harmonizer.tables import Table
from harmonizer.wording import counted, quoted

SAME_LAYOUT = 0.8
"""The share of headers that tables must have in common to be stacked without a question."""


class Layout:
    """Drafts the steps that make one table of samples, around the settled ones."""

    def __init__(self, tables: Sequence[Table], settled: Sequence[AnyStep]) -> None:
        self.tables, self.settled, self.shaper = tables, settled, Shaper()
        self.decisions: list[Decision] = []

    def propose(self, replaying: bool) -> list[Decision]:
        """When replaying, it only finds the main table, and only if the recipe's is not there."""
        for table in () if replaying else self.tables:
            self._prepare(table)
        main = next((step.table for step in self.settled if isinstance(step, UseTable)), None)
        if main is None:
            self.decisions.insert(0, self._main())
        for attach in () if replaying else (self._stack, self._join):
            for table in self.tables:
                self.decisions += attach(table)
        # A table that is not used is not worth a question about its blocks or results.
        used = {step.table for step in self._steps() if isinstance(step, TableStep) and step.op != "skip"}
        return [each for each in self.decisions if getattr(each.action, "table", None) in (None, *used)]

    def _steps(self) -> list[AnyStep]:
        return in_force(self.decisions, self.settled)

    def _prepared(self, table: Table) -> Table:
        """A table after its own steps."""
        steps = [
            step
            for step in self._steps()
            if isinstance(step, Rework | BorrowHeader) and step.table == table.name
        ]
        return self.shaper.shape([table], steps, lenient=True).table

    def _so_far(self, without: str) -> Shaped:
        """The samples with what is attached to them, whatever later steps do to the rows."""
        steps = [
            step
            for step in self._steps()
            if not (isinstance(step, RowStep) and step.table is None)
            and not (isinstance(step, Stack | Join) and step.table == without)
        ]
        return self.shaper.shape(self.tables, steps, lenient=True)

    def _prepare(self, table: Table) -> None:
        is_reshaped = any(
            isinstance(step, Pivot | Unpivot | Results)
            and table.by_name.keys() >= set(step.reads())
            and step.table in (None, table.name)
            for step in self.settled
        )
        proposers = [propose_fill_down] if is_reshaped else [propose_fill_down, _propose_results_or_flags]
        for propose in proposers:
            decision = propose(self._prepared(table))
            if decision and not is_settled(decision.action, self.settled):
                self.decisions.append(decision)

    def _main(self) -> Decision:
        claimed = {step.table for step in self.settled if isinstance(step, TableStep)}
        sources = [each for each in self.tables if each.name not in claimed] or self.tables[:1]
        spread = {step.table for step in self._steps() if isinstance(step, Results)}
        main, *others = tables = list(map(self._prepared, sources))
        for other in others:
            is_plainer = main.name in spread and other.name not in spread
            if _lists_samples_better(other, main, is_plainer, tables):
                main = other
        source = next(each for each in sources if each.name == main.name)
        step = UseTable(table=main.name, columns=tuple(source.by_name))
        return decided(step, f"{main.name} has {source.row_count} rows and {len(source.columns)} columns.")

    def _is_free(self, table: Table, kind: type) -> bool:
        """Whether to draft a step for a table. A settled step of that kind then takes the draft's place.

        So confirming a step does not change the order of rows or columns.
        """
        drafted = (each.action for each in self.decisions)
        settled = (step for step in self.settled if not isinstance(step, kind) or getattr(step, "to", None))
        return not any(
            isinstance(step, TableStep) and step.table == table.name for step in (*drafted, *settled)
        )

    def _stack(self, source: Table) -> Iterator[Decision]:
        if self._is_free(source, Stack):
            shaped = self._so_far(source.name)
            table = shaped.prepared(shaped.stacked[0])
            names = {
                text
                for name in shaped.stacked
                if (each := named_rows(shaped.prepared(name)))
                for text in each.values
            }
            if step := _stacking(table, self._prepared(source), names, shaped.table):
                step = step.model_copy(update={"columns": tuple(source.by_name)})
                yield decided(
                    step,
                    f"{source.name} has other samples.",
                )

    def _join(self, source: Table) -> Iterator[Decision]:
        if not self._is_free(source, Join):
            return
        shaped, other = self._so_far(source.name), self._prepared(source)
        table = shaped.table
        if header_overlap(shaped.prepared(shaped.stacked[0]).by_name, other.by_name) >= SAME_LAYOUT:
            return  # It is a copy of the samples, or another version.
        step = propose_join(table, other)
        if step is None and (found := keys_in_names(table, other)):
            split, step = found
            if not is_settled(split, self.settled):
                yield decided(split, f"Part of {split.column!r} is a key of {other.name}.")
        if step:
            ours, theirs = (quoted(each, " and ") for each in zip(*step.key_pairs, strict=True))
            step = step.model_copy(update={"columns": tuple(source.by_name)})
            yield decided(step, f"{theirs} holds the values of {ours}.")


def _propose_results_or_flags(table: Table) -> Decision | None:
    return propose_results(table) or propose_flags(table)


def _lists_samples_better(table: Table, main: Table, is_plainer: bool, tables: Sequence[Table]) -> bool:
    """Whether a table holds the samples rather than `main`, which the reader ranked higher."""
    names, main_names = named_samples(table), named_samples(main)
    if names and main_names and (own := stated(names)) & (theirs := stated(main_names)):
        parts = (stated(each) for other in tables if other is not table and (each := named_samples(other)))
        is_whole = own > theirs and len(own) >= 1.3 * len(theirs) and own <= set().union(*parts)
        return is_plainer or is_whole
    if (main_names and not names and not is_plainer) or not (step := find_keys(table, main)):
        return False
    # A table's own names count only if they are not just the key by which the other refers to it.
    names, main_names = (
        column if (column := named_rows(each)) and (named_samples(each) or column.name not in keys) else None
        for each, keys in zip((table, main), zip(*step.key_pairs, strict=True), strict=True)
    )
    if main_names and not names and not is_plainer:
        return False
    if _is_one_to_one(step, table, main):
        return is_plainer
    describes_groups = not step.also_on and is_key(main.column(step.other_on or ""))
    return (
        bool(names and not main_names)
        or is_plainer
        or (describes_groups and table.row_count > main.row_count)
    )


def _is_one_to_one(step: Join, table: Table, other: Table) -> bool:
    ours, theirs = step.key_pairs[0]
    return not step.also_on and is_key(table.column(ours)) and is_key(other.column(theirs))


def _stacking(main: Table, other: Table, names: set[str], table: Table) -> Stack | None:
    """Stack a table of the same layout or, as an assumption, one that names other samples."""
    if header_overlap(main.by_name, other.by_name) >= SAME_LAYOUT:
        shared = [(each, other.by_name[each.name]) for each in table.columns if each.name in other.by_name]
        keyed = [(ours, theirs) for ours, theirs in shared if is_key(ours) and not is_numeric(ours)] or shared
        if all(stated(ours) & stated(theirs) for ours, theirs in keyed):
            return None  # It repeats the samples, and so is a copy or another version.
        with suppress(Rejected):
            stack(main, other)
            return Stack(table=other.name)
    ours, theirs = named_rows(main), named_rows(other)
    if not ours or not theirs or stated(theirs) & names or is_numeric(theirs):
        return None
    if (step := find_keys(table, other)) and (
        step.other_on == theirs.name or _lists_sites(other, step, main)
    ):
        return None  # The samples refer to its rows.
    if step and _is_one_to_one(step, table, other):
        key = other.column(step.key_pairs[0][1])
        if not is_place(key) and not holds_dates(key):
            return None  # The same samples under other names.
    headers = pair_headers(main, other) | ({theirs.name: ours.name} if ours.name not in other.by_name else {})
    if len(main.by_name.keys() & {headers.get(name, name) for name in other.by_name}) < 2:
        return None
    try:
        stack(main, renamed(other, headers))
    except Rejected:
        return None
    assumption = f"Its {counted(other.row_count, 'row')} are further samples, although it has other columns."
    return Stack(table=other.name, renamed=tuple(headers.items()), assumption=assumption)


def _lists_sites(other: Table, step: Join, main: Table) -> bool:
    """Whether a table locates the sites of the samples, so that its `name` is a site's."""
    key = other.column(step.key_pairs[0][1])
    ours, theirs = (headers_of(each.by_name, "latitude_columns") for each in (main, other))
    return is_place(key) and is_key(key) and not named_samples(other) and bool(theirs) and not ours


def pair_headers(main: Table, other: Table) -> dict[str, str]:
    """New headers for the columns of `other` that are spelled otherwise in `main`, or are in another unit."""
    by_spelling, headers = {fold(each.name): each for each in main.columns}, {}
    for column in other.columns:
        ours = main.by_name.get(column.name) or by_spelling.get(fold(column.name))
        if ours and ours.unit != column.unit and ours.name == column.name:
            headers[column.name] = f"{column.name} ({column.unit or other.name})"
        elif (
            ours
            and ours.unit == column.unit
            and ours.name not in other.by_name
            and _is_plain(ours.name + column.name)
        ):
            headers[column.name] = ours.name
    return headers


def _is_plain(header: str) -> bool:
    """Whether a header has no sign, such as `%` or `/`, that folding would lose."""
    return all(each.isalnum() or each in " _.#*" for each in header)
