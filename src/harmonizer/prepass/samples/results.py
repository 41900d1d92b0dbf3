"""Recognising a laboratory's table with a row for each result."""

from collections.abc import Sequence

import numpy as np

from harmonizer.prepass.headers.cues import headers_of, rank
from harmonizer.prepass.samples.drafting import (
    TRIED,
    decided,
    is_depth,
    is_numeric,
    is_place,
    is_sampling_date,
)
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.reshape.keys import holds_dates
from harmonizer.recipe.steps import Results
from harmonizer.tables import Column, Table, distinct_rows
from harmonizer.values import is_missing
from harmonizer.wording import counted, listed

ONCE = 0.75
"""The share of rows that must be the only result of their sample and analyte."""


def propose_results(table: Table) -> Decision | None:
    if not (step := guess_results(table)):
        return None
    names, by = table.column(step.names), list(map(table.column, step.by))
    samples, results = _count(by), _count([*by, names])
    # With one result each, it is more often a list of samples that says which analysis they went to.
    is_plain = step.units and rank(names.name, "analyte_columns") == 0 and len(names.values) > 1
    if results < (0.3 if step.units else ONCE) * table.row_count or (
        samples > ONCE * results and not is_plain
    ):
        return None
    assumption = f"Its {counted(table.row_count, 'row')} are results for {counted(samples, 'sample')}."
    return decided(
        step.model_copy(update={"assumption": assumption}), f"{names.name!r} holds {listed(names.values, 4)}."
    )


def guess_results(table: Table) -> Results | None:
    """Name the part of each column by its header, if the table has analytes, results and a key."""

    def having(entry: str) -> list[Column]:
        return list(map(table.column, headers_of(table.by_name, entry)))

    names = next((each for each in having("analyte_columns") if not is_numeric(each)), None)
    values = next((each for each in having("result_columns") if _has_numbers(each)), None)
    if names is None or values is None or names is values:
        return None
    units, flags = (
        next((each.name for each in having(entry)), None) for entry in ("result_unit_columns", "flag_columns")
    )
    taken = {names.name, values.name, units, flags}
    by = [each for each in having("sample_columns") if len(each.values) < len(each)][:1]
    # The laboratory may number each result, beside a column of any name that has the samples.
    others = (each for each in table.columns if each.name not in taken and _may_name(each, names))
    by = by or list(others)[:1] or having("sample_columns")[:1]
    is_named = bool(by)
    # Without a name of its own, or with one that is used again, a sample is a place, a day and a depth.
    for column in table.columns:
        is_dimension = is_place(column) or is_depth(column) or is_sampling_date(column)
        if is_dimension and column.name not in taken and column not in by:
            by += [column] if not is_named or _count([*by, column, names]) > _count([*by, names]) else []
    if not by and table.columns[0].name not in taken:
        by = [table.columns[0]]
    keys = tuple(each.name for each in by)
    if not keys or taken.intersection(keys):
        return None
    return Results(table=table.name, by=keys, names=names.name, values=values.name, units=units, flags=flags)


def _may_name(column: Column, names: Column) -> bool:
    is_label = not (is_numeric(column) or is_place(column) or holds_dates(column) or "" in column.values)
    return is_label and len(column.values) < len(column) and _count([column, names]) >= ONCE * len(column)


def _has_numbers(column: Column) -> bool:
    texts = [text for text in column.values[:TRIED] if not is_missing(text)]
    return 2 * sum(any(map(str.isdigit, text)) for text in texts) > len(texts)


def _count(columns: Sequence[Column]) -> int:
    return int(np.max(distinct_rows(columns)[1], initial=-1)) + 1
