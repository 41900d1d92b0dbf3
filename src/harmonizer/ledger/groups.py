"""The columns that sort a job's samples into sites and other groups."""

from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import headers_of
from harmonizer.prepass.samples.drafting import is_numeric
from harmonizer.recipe.steps import Join, Set
from harmonizer.tables import Table

GROUPS = 60
"""A column with more distinct values than this is not offered for grouping samples."""


def grouping_columns(table: Table) -> list[str]:
    """Columns that sort the samples into groups: words before numbers, few groups before many."""
    columns = [c for c in table.columns if 1 < len(c.values) <= min(GROUPS, max(len(c) - 1, 2))]
    columns.sort(key=lambda c: (not any(map(str.isalpha, "".join(c.values))), "" in c.values, len(c.values)))
    return [column.name for column in columns]


def slots_of_site(state: State) -> set[str]:
    interfaces = (each.interface for each in state.allotment.samples.values())
    return {
        name
        for each in interfaces
        for name, slot in each.slots.items()
        if state.target.rule(each, slot).of_site
    }


@remembered
def likeliest_site_column(state: State) -> str | None:
    """The column by which sites were last given values, or else the one that seems to name them."""
    table, slots = state.table, slots_of_site(state)
    given = (step for step in reversed(state.steps) if isinstance(step, Set) and step.slot in slots)
    used = (
        step.where[0][0]
        for step in given
        if len(step.where) == 1
        and not step.only_missing
        and not step.output
        and not state.is_by_environment(step.slot)
    )
    placed = (
        each
        for each in state.steps
        if isinstance(each, Join) and headers_of(each.columns, "latitude_columns")
    )
    keys = (
        step.on
        for step in placed
        if step.on in table.by_name and len(table.column(step.on).values) < table.row_count
    )
    named = (
        name
        for entry in ("site_columns", "place_columns")
        for name in headers_of(table.by_name, entry)
        if entry == "site_columns" or not is_numeric(table.column(name))
    )
    return next((name for each in (used, keys, named) for name in each if name in table.by_name), None)
