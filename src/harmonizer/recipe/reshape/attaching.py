"""Putting tables together: below each other, or under another's header."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from harmonizer.coded import distinct, joined
from harmonizer.errors import Rejected
from harmonizer.tables import Column, Table
from harmonizer.tables.origins import Origins


def header_overlap(headers: Iterable[str], others: Iterable[str]) -> float:
    left, right = set(headers), set(others)
    return len(left & right) / len(left | right)


def stack(*tables: Table) -> Table:
    if len(tables) == 1:
        return tables[0]
    models = {name: column for table in tables for name, column in table.by_name.items()}
    columns = []
    for name, model in models.items():
        parts = [table.by_name.get(name, None) for table in tables]
        columns.append(
            concatenate(
                [
                    _blank(model, table.row_count) if part is None else part
                    for table, part in zip(tables, parts, strict=True)
                ]
            )
        )
    return replace(
        tables[0],
        columns=tuple(columns),
        preamble=tuple(line for table in tables for line in table.preamble),
        notes=tuple(note for table in tables for note in table.notes),
        moved={
            name: _stacked_origins(tables, name)
            for name in {name for each in tables for name in each.origins}
        },
    )


def renamed(table: Table, headers: Mapping[str, str]) -> Table:
    """The table with some of its columns under other headers."""
    for name in headers:
        table.column(name)
    columns = tuple(replace(each, name=headers.get(each.name, each.name)) for each in table.columns)
    if len({each.name for each in columns}) < len(columns):
        raise Rejected(f"Two columns of {table.name} would have the same header. Pair each with another.")
    return replace(table, columns=columns)


def _stacked_origins(tables: Sequence[Table], name: str) -> Origins:
    return Origins.stacked(
        [
            each.origins.get(name) or Origins.of_lines("", np.zeros(each.row_count, np.int32))
            for each in tables
        ]
    )


def _blank(model: Column, rows: int) -> Column:
    zeros = np.zeros(rows, np.int32)
    return replace(model, values=[""][:rows], codes=zeros, lines=zeros, source_codes=None)


def concatenate(columns: Sequence[Column]) -> Column:
    first = columns[0]
    if other := next((column for column in columns if column.unit != first.unit), None):
        raise Rejected(
            f"{first.name!r} is in {first.unit or 'no stated unit'} in one table and in "
            f"{other.unit or 'no stated unit'} in another. Give them one unit, or run them as separate jobs."
        )
    marks = {column.decimal_mark for column in columns} - {""}
    if len(marks) > 1:
        raise Rejected(
            f"{first.name!r} has decimal points in one table and commas in another. Save them alike."
        )
    values, places = distinct(joined([column.values for column in columns]))
    codes, source_codes, sources_before = [], [], 0
    for column in columns:
        codes.append(places[column.codes])
        places = places[len(column.values) :]
        own = np.zeros(len(column), np.int32) if column.source_codes is None else column.source_codes
        source_codes.append(own + sources_before)
        sources_before += len(column.sources)
    return replace(
        first,
        values=values,
        codes=np.concatenate(codes),
        lines=np.concatenate([column.lines for column in columns]),
        sources=tuple(source for column in columns for source in column.sources),
        source_codes=np.concatenate(source_codes),
        missing_codes=tuple(dict.fromkeys(code for column in columns for code in column.missing_codes)),
        decimal_mark=marks.pop() if marks else "",
    )


def with_header(table: Table, model: Table | None, names: Sequence[str]) -> Table:
    headers = [(each.name, each.unit) for each in model.columns] if model else [(name, "") for name in names]
    if len(dict(headers)) != len(table.columns) or len(headers) != len(table.columns):
        raise Rejected(
            f"{table.name} has {len(table.columns)} columns, but the header has {len(dict(headers))} names. "
            "Give one name for each column."
        )
    pairs = zip(table.columns, headers, strict=True)
    columns = tuple(replace(each, name=name, unit=unit) for each, (name, unit) in pairs)
    return replace(
        table, columns=columns, notes=tuple(each for each in table.notes if each.code != "no-header")
    )
