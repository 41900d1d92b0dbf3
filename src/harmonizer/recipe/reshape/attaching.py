"""Putting tables together: below each other, side by side, or under another's header."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from harmonizer.errors import Rejected
from harmonizer.tables import Column, Indices, Note, Table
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
    index: dict[str, int] = {}
    codes, source_codes, sources_before = [], [], 0
    for column in columns:
        recoded = np.array([index.setdefault(text, len(index)) for text in column.values], np.int32)
        codes.append(recoded[column.codes])
        own = np.zeros(len(column), np.int32) if column.source_codes is None else column.source_codes
        source_codes.append(own + sources_before)
        sources_before += len(column.sources)
    return replace(
        first,
        values=list(index),
        codes=np.concatenate(codes),
        lines=np.concatenate([column.lines for column in columns]),
        sources=tuple(source for column in columns for source in column.sources),
        source_codes=np.concatenate(source_codes),
        missing_codes=tuple(dict.fromkeys(code for column in columns for code in column.missing_codes)),
        decimal_mark=marks.pop() if marks else "",
    )


def join(
    table: Table, other: Table, on: str | None, other_on: str | None, bring: Sequence[str] = ()
) -> Table:
    """Add the columns of `other` to the table, by key or else by position.

    A key whose rows in `other` disagree is not joined, since any choice among them could be wrong.
    """
    wanted = list(map(other.column, bring)) or [each for each in other.columns if each.name != other_on]
    notes: tuple[Note, ...] = ()
    if on is None or other_on is None:
        rows = _rows_by_position(table, other)
    else:
        key, other_key = table.column(on), other.column(other_on)
        rows = _rows_by_key(key, other_key, wanted if bring else None)
        if (rows < 0).all():
            raise Rejected(
                f"No value of {on!r} is in exactly one row of {other_on!r} in {other.name}. Choose others."
            )
        notes = _not_found(key, rows, other) if bring else _rows_left_out(other, other_key, rows)
    columns = tuple(
        replace(column, name=f"{column.name} ({other.name})") if column.name in table.by_name else column
        for column in (each.take(rows) for each in wanted)
        if bring or column.name not in table.by_name or not _repeats(column, table.by_name[column.name])
    )
    return replace(
        table,
        columns=table.columns + columns,
        preamble=table.preamble + other.preamble,
        notes=table.notes + other.notes + notes,
    )


def _rows_by_position(table: Table, other: Table) -> Indices:
    if table.row_count != other.row_count:
        raise Rejected(
            f"{table.name} has {table.row_count} rows and {other.name} has {other.row_count}, "
            "so they do not line up. Join them on a key."
        )
    return np.arange(table.row_count, dtype=np.int32)


def _rows_by_key(key: Column, other_key: Column, compared: Sequence[Column] | None) -> Indices:
    """For each row, the other table's one row with its key, or -1. Rows alike in `compared` count as one."""
    found: dict[str, dict[object, int]] = {}
    for row, text in enumerate(other_key.texts()):
        content = row if compared is None else tuple(column.text(row) for column in compared)
        found.setdefault(text, {}).setdefault(content, row)
    row_of = {text: min(rows.values()) for text, rows in found.items() if text and len(rows) == 1}
    return np.array([row_of.get(text, -1) for text in key.values], np.int32)[key.codes]


def _repeats(column: Column, original: Column) -> bool:
    return all(text in ("", known) for text, known in zip(column.texts(), original.texts(), strict=True))


def _not_found(key: Column, rows: Indices, other: Table) -> tuple[Note, ...]:
    lacking = [repr(key.values[code]) for code in np.unique(key.codes[rows < 0]).tolist()]
    shown = ", ".join(lacking[:10]) + (", ..." if lacking[10:] else "")
    message = f"{other.name} has no row, or rows that disagree, for these values of {key.name!r}: {shown}."
    return (Note("not-looked-up", message, uncertain=True),) if lacking else ()


def _rows_left_out(table: Table, key: Column, joined: Indices) -> tuple[Note, ...]:
    rows = np.setdiff1d(np.arange(table.row_count), joined).tolist()
    shown = ", ".join(f"{key.text(row)!r} (line {key.lines[row]})" for row in rows[:10])
    message = (
        f"{len(rows)} of the rows of {table.name} were left out, because their {key.name!r} matches no "
        f"sample or is repeated: {shown}{', ...' if len(rows) > 10 else ''}."
    )
    return (Note("rows-not-joined", message, uncertain=True),) if rows else ()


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
